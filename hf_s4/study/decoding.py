"""What the bare network writes, greedily: no levels, no guard and no n-gram blocking, as in the paper."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from hf_s4.model.batching import ended
from hf_s4.model.greedy import greedy
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import EOS, written_tokens

BATCH = 64


class Outputs(NamedTuple):
    texts: list[str]
    cpy_share: float  # the percentage of the words written that came from `cpy`


@torch.inference_mode()
def decode(model: S4Model, tokenizer: S4Tokenizer, sentences: Sequence[str]) -> Outputs:
    sources = [ended(tokenizer.to_tokens(sentence)) for sentence in sentences]
    order = sorted(range(len(sources)), key=lambda at: len(sources[at]))
    texts = [""] * len(sources)
    copied: list[bool] = []
    for start in range(0, len(order), BATCH):
        batch = order[start : start + BATCH]
        for at, found in zip(batch, greedy(model.stepper(), model.encode([sources[at] for at in batch])), strict=True):
            texts[at] = tokenizer.to_text(written_tokens(sources[at], found.words, found.positions))
            copied += [
                position >= 0 for word, position in zip(found.words, found.positions, strict=True) if word != EOS
            ]
    return Outputs(texts, 100 * sum(copied) / max(len(copied), 1))
