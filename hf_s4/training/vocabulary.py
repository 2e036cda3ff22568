"""The words that a model reads and writes, and a new model for them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch

from hf_s4.errors import InputError
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.substitutes import Substitutes
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import SPECIALS, UNK
from hf_s4.model.words import fold, split_words
from hf_s4.text.pairs import Pair
from hf_s4.training.settings import RunOptions
from hf_s4.vectors import VectorTable

_MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z]+")


def count_words(rows: Sequence[Pair], substitutes: Substitutes, only_added: bool) -> tuple[Counter[str], Counter[str]]:
    """How often each word occurs, and how often as a candidate for the output vocabulary."""
    seen: Counter[str] = Counter()
    written: Counter[str] = Counter()
    for row in rows:
        words = [word.text for word in split_words(row["complex"])]
        source = [fold(word) for word in words]
        target = [fold(word.text) for word in split_words(row["simple"])]
        seen.update(source + target)
        if only_added:
            offered = [o.simple for offer in substitutes.offers(words) for o in offer.options]
            at_hand = {*source, *(fold(word.text) for word in split_words(" ".join(offered)))}
            target = [word for word in target if word not in at_hand]
        written.update(target)
    return seen, written


def usual_spellings(rows: Sequence[Pair], words: set[str]) -> dict[str, str]:
    """How the targets mostly write each of these folded words in mid-sentence: "Oslo" for "oslo"."""
    counts = Counter(word for row in rows for word in _MID_SENTENCE.findall(row["simple"]) if fold(word) in words)
    return {fold(word): word for word, _ in reversed(counts.most_common())}


def frozen_rows(vectors: VectorTable) -> dict[str, int]:
    """Each folded word's row. Of a cased table's spellings, the lower-case one wins, then the earliest."""
    rows: dict[str, int] = {}
    for row, word in enumerate(vectors.words):
        folded = fold(word)
        reachable = not (folded.startswith("<") and folded.endswith(">"))  # such a key could be a special token's name
        if reachable and (folded == word or folded not in rows):
            rows[folded] = row
    return rows


def new_model(
    rows: Sequence[Pair],
    options: RunOptions,
    fields: dict[str, Any],
    vectors: VectorTable | None = None,
    substitutes: Substitutes | None = None,
) -> tuple[S4Model, S4Tokenizer]:
    """An untrained model with the given config `fields`. Without `vectors`, every word seen is learnt."""
    substitutes = substitutes or Substitutes()
    seen, written = count_words(rows, substitutes, options.output_choice == "added")
    common = [word for word, _ in seen.most_common()]
    output = {word for word, count in written.most_common(options.output_words) if count >= options.min_count}
    output |= {".", ","} & set(seen)
    frozen = frozen_rows(vectors) if vectors is not None else {}
    learnt = common[: options.learnt_words] if vectors is not None else common
    words = list(dict.fromkeys([*(word for word in common if word in output), *learnt, *frozen]))
    spellings = usual_spellings(rows, output)
    tokenizer = S4Tokenizer(words=[spellings.get(word, word) for word in words], substitutes=substitutes)

    sizes: dict[str, Any] = {"frozen_embeddings": 0}
    if vectors is not None:
        width = fields.get("embedding_size", S4Config.embedding_size)
        if vectors.dim != width:
            raise InputError(
                f"{options.vectors or 'the bundled table'} has vectors of {vectors.dim} numbers, but the model's "
                f"embeddings have {width}: pass --embedding_size {vectors.dim} or other --vectors"
            )
        sizes = {
            "frozen_embeddings": len(vectors),
            "frozen_dtype": str(vectors.codes.dtype),
            "vectors_fingerprint": vectors.fingerprint,
        }
    tags = {label for row in rows for label in row.get("tags", "").replace("|", " ").split()}
    config = S4Config(
        vocab_size=tokenizer.vocab_size,
        output_vocab_size=len(SPECIALS) + len(output),
        learnt_embeddings=len(learnt),
        source_tags=sorted(tags),
        aside_marks=[len(SPECIALS) + at for at, word in enumerate(words) if word in (",", "(")],
        **sizes,
        **fields,
    )
    model = S4Model(config)
    table = model.table
    places = {word: table.learnt + row for word, row in frozen.items()}
    places.update({word: len(SPECIALS) + at for at, word in enumerate(learnt)})
    with torch.no_grad():
        table.rows[len(SPECIALS) :] = UNK
        table.rows[len(SPECIALS) : len(SPECIALS) + len(words)] = torch.tensor([places.get(w, UNK) for w in words])
        if vectors is not None:
            table.codes.numpy()[:], table.scales.numpy()[:] = vectors.codes, vectors.scales
            known = [word for word in learnt if word in frozen]
            start = torch.from_numpy(vectors.vectors([frozen[word] for word in known]))
            for embedding in (model.encoder.embedding, model.decoder.embedding):
                embedding.weight[[places[word] for word in known]] = start
    return model, tokenizer
