"""Sentences as arrays of word ids."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from hf_s4.text.words import words


class Tokens(NamedTuple):
    """Sentence `k` is `ids[starts[k]:starts[k + 1]]`, and each id indexes `vocabulary`."""

    vocabulary: list[str]
    ids: np.ndarray
    starts: np.ndarray


def tokenize(sentences: Sequence[str]) -> Tokens:
    """Lower-cased words, without punctuation."""
    split = [words(normalize("NFC", sentence).lower().replace("’", "'")) for sentence in sentences]
    index: dict[str, int] = {}
    ids = np.array([index.setdefault(word, len(index)) for word in chain.from_iterable(split)], dtype=np.int64)
    return Tokens(list(index), ids, np.cumsum([0, *map(len, split)], dtype=np.int64))
