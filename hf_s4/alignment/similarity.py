"""How alike each simple sentence is to each complex one, by spelling and by word vectors."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from hf_s4.alignment.tokens import tokenize
from hf_s4.vectors import load_vectors

_HALF_WEIGHT_RANK = 200  # a word this common in English counts half as much as a rare one
_UNRELATED, _SYNONYMOUS = 0.05, 0.85  # cosines of word vectors
_BLOCK = 2**23  # word pairs compared at once
_ENDING = re.compile(r"(?<=\w{3})(?:i?e[sdr]|ies?t|ing|i?ly|[ey]|(?<!s)s)$")
_JOINERS = re.compile(r"['’]s\b|[-‐‑]|(?<=\d),(?=\d{3})")


class Side:
    """One document as sparse counts of its distinct words."""

    def __init__(self, sentences: Sequence[str]) -> None:
        tokens = tokenize([_JOINERS.sub(lambda mark: "" if mark[0] == "," else " ", text) for text in sentences])
        self.words = tokens.vocabulary
        self.lengths = np.diff(tokens.starts)
        shape = (len(sentences), len(self.words))
        self.has = sparse.csr_array((np.ones(len(tokens.ids), np.float32), tokens.ids, tokens.starts), shape=shape)
        self.has.sum_duplicates()
        self.has.data[:] = 1

        table = load_vectors()
        rows = np.array([table.index.get(word, -1) for word in self.words], dtype=np.int64)
        ranks = np.where(rows < 0, len(table.words), rows + 1)
        spread = np.bincount(self.has.indices, minlength=shape[1])
        # A word says more about its sentence when it is rare both in English and in this document.
        weights = ranks / (ranks + _HALF_WEIGHT_RANK) / (1 + 0.3 * np.log(spread))
        self.weighted = self.has.copy()
        self.weighted.data = weights[self.has.indices].astype(np.float32)
        self.mass = np.maximum(self.weighted.sum(axis=1), 1e-6)
        # All numbers have much the same vector, so they match only themselves.
        known = (rows >= 0) & np.array([not word[0].isdigit() for word in self.words], dtype=bool)
        self.vectors = _unit(table.vectors(rows) - _common_direction()) * known[:, None]


class Comparison:
    """Two documents. Each of `measures` is a matrix [simple sentence, complex sentence]."""

    def __init__(self, complex_sentences: Sequence[str], simple_sentences: Sequence[str]) -> None:
        self.complex, self.simple = hard, easy = Side(complex_sentences), Side(simple_sentences)
        stems: dict[str, int] = {}
        hard_stems, easy_stems = (
            np.array([stems.setdefault(_stem(word), len(stems)) for word in side.words], np.int64)
            for side in (hard, easy)
        )
        # [word of one side, sentence of the other]: how well the sentence's closest word matches it.
        self.simple_matches = _best_matches(easy.vectors, easy_stems, hard, hard_stems)
        complex_matches = _best_matches(hard.vectors, hard_stems, easy, easy_stems)

        self.shape = len(simple_sentences), len(complex_sentences)
        self.measures = {
            "trigrams": _trigram_cosines(easy, hard),
            "meaning": _unit(easy.weighted @ easy.vectors) @ _unit(hard.weighted @ hard.vectors).T,
            **{f"simple_words_{how}": share for how, share in _shares(easy, self.simple_matches)},
            **{f"complex_words_{how}": share.T for how, share in _shares(hard, complex_matches)},
        }


def _shares(side: Side, matches: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """How much of each sentence each sentence of the other side repeats, echoes, and echoes better than the rest do."""
    # The added 1 keeps a sentence of one or two words from being wholly explained by chance.
    mass = side.mass[:, None] + 1
    yield "found", side.weighted @ (matches == 1).astype(np.float32) / mass
    yield "echoed", side.weighted @ matches / mass
    sharp = matches**2
    yield "claimed", side.weighted @ (sharp / (sharp.sum(axis=1, keepdims=True) + 0.1)) / mass


def _best_matches(vectors: np.ndarray, stems: np.ndarray, other: Side, other_stems: np.ndarray) -> np.ndarray:
    best = np.zeros((len(stems), other.has.shape[0]), np.float32)
    filled = np.flatnonzero(other.lengths)
    step = max(1, _BLOCK // max(1, other.has.nnz))
    for start in range(0, len(stems) if len(filled) else 0, step):
        block = slice(start, start + step)
        alike = np.clip((other.vectors @ vectors[block].T - _UNRELATED) / (_SYNONYMOUS - _UNRELATED), 0, 0.95)
        alike[other_stems[:, None] == stems[block]] = 1
        best[block, filled] = np.maximum.reduceat(alike[other.has.indices], other.has.indptr[filled]).T
    return best


def _trigram_cosines(easy: Side, hard: Side) -> np.ndarray:
    """Cosines of TF-IDF vectors of the words' letter trigrams."""
    index: dict[str, int] = {}
    spelt = [[index.setdefault(gram, len(index)) for gram in _trigrams(word)] for word in easy.words + hard.words]
    ids = np.array([gram for word in spelt for gram in word], dtype=np.int64)
    starts = np.cumsum([0, *map(len, spelt)])
    spelling = sparse.csr_array((np.ones(len(ids), np.float32), ids, starts), shape=(len(spelt), len(index)))
    counts = sparse.vstack([easy.has @ spelling[: len(easy.words)], hard.has @ spelling[len(easy.words) :]], "csr")
    spread = np.bincount(counts.indices)[counts.indices]
    counts.data = ((1 + np.log(counts.data)) * (1 + np.log((1 + counts.shape[0]) / (1 + spread)))).astype(np.float32)
    counts.data /= np.repeat(np.sqrt(counts.power(2).sum(axis=1)), np.diff(counts.indptr))
    return (counts[: len(easy.lengths)] @ counts[len(easy.lengths) :].T).toarray()


@lru_cache(maxsize=2**16)
def _trigrams(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    return tuple(padded[at : at + 3] for at in range(len(word)))


@lru_cache(maxsize=2**16)
def _stem(word: str) -> str:
    return _ENDING.sub("", word, count=1)


@lru_cache(maxsize=1)
def _common_direction() -> np.ndarray:
    """The mean vector of common words. Left in, it makes every two words look alike."""
    return load_vectors().vectors(np.arange(10_000)).mean(axis=0)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
