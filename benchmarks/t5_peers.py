"""t5-small as a stand-in for a Transformer simplifier, in two runtimes. For speed.py.

It is not trained to simplify, so it is made to write 90% of its input's length, as a simplifier would.
"""

import tempfile
from collections.abc import Callable

import ctranslate2
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google-t5/t5-small"
BATCH = 32
LENGTH_SHARE = 0.9

System = Callable[[list[str]], list[str]]
Ids = list[list[int]]


def load_peers(threads: int) -> dict[str, System]:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    with tempfile.TemporaryDirectory() as folder:
        ctranslate2.converters.TransformersConverter(MODEL).convert(folder, quantization="int8", force=True)
        translator = ctranslate2.Translator(folder, compute_type="int8", intra_threads=threads)

    @torch.inference_mode()
    def in_transformers(batch: Ids, length: int) -> Ids:
        inputs = tokenizer.pad({"input_ids": batch}, return_tensors="pt")
        return model.generate(**inputs, min_new_tokens=length, max_new_tokens=length, num_beams=1)[:, 1:].tolist()

    def in_ctranslate2(batch: Ids, length: int) -> Ids:
        pieces = list(map(tokenizer.convert_ids_to_tokens, batch))
        results = translator.translate_batch(
            pieces, beam_size=1, min_decoding_length=length, max_decoding_length=length
        )
        return [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]

    def text_to_text(generate: Callable[[Ids, int], Ids]) -> System:
        def run(sentences: list[str]) -> list[str]:
            rows = sorted(tokenizer(sentences).input_ids, key=len)
            texts = []
            for start in range(0, len(rows), BATCH):
                batch = rows[start : start + BATCH]
                length = round(LENGTH_SHARE * sum(map(len, batch)) / len(batch))
                written = generate(batch, length)
                if any(len(row) != length for row in written):
                    raise RuntimeError(f"{generate.__name__} did not write {length} tokens a sentence")
                texts += tokenizer.batch_decode(written, skip_special_tokens=True)
            return texts

        return run

    return {
        "t5-small, transformers": text_to_text(in_transformers),
        "t5-small, CTranslate2 int8": text_to_text(in_ctranslate2),
    }
