"""Controls that can be measured on any pair. At inference, the user sets them to steer the output."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from hf_s4.model.tokens import CPY, Token

Tokens = Sequence[Token]


def _ratio(top: float, bottom: float) -> float:
    return min(top / bottom, 2.0) if bottom else 1.0


def _similarity(source: str, target: str) -> float:
    """One less the share of words replaced. Insertions and deletions are `length`'s business."""
    before, after = source.lower().split(), target.lower().split()
    replaced = sum(edit.tag == "replace" for edit in Levenshtein.editops(before, after))
    return 1 - replaced / max(min(len(before), len(after)), 1)


def _rarity(tokens: Tokens) -> float:
    """The mean log id of the known words, since ids run from common to rare."""
    ranks = [math.log(token.id) for token in tokens if token.id > CPY]
    return sum(ranks) / len(ranks) if ranks else 0.0


def _sentence_breaks(text: str) -> int:
    return sum(left[-1] in ".!?" and len(left) > 3 and right[0].isupper() for left, right in pairwise(text.split()))


MEASURED: dict[str, Callable[[str, str, Tokens, Tokens], float]] = {
    "length": lambda source, target, *_: _ratio(len(target), len(source)),
    "similarity": lambda source, target, *_: _similarity(source, target),
    "rarity": lambda _, __, source, target: _ratio(_rarity(target), _rarity(source)),
    "split": lambda source, target, *_: float(_sentence_breaks(target) > _sentence_breaks(source)),
}
