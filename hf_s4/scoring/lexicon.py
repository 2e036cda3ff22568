"""What the semantic metrics know about words: their vectors, and which of them are paraphrases."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hf_s4.scoring.kernels import to_cosines
from hf_s4.scoring.paraphrases import Paraphrases, load_paraphrases
from hf_s4.text.words import words
from hf_s4.vectors import VectorTable, load_vectors

Vectors = VectorTable | str | Path | None
ParaphraseSource = Paraphrases | str | Path | None

# Without a paraphrase table, two words count as paraphrases from this cosine up.
NEAR = 0.75
_PIECES = re.compile(r"[^-‐‑']+?(?=n't)|n't|'?[^-‐‑']+", re.IGNORECASE)


class Embedded(NamedTuple):
    """A text's words, and the vectors of those that have one. With none, the text is one zero vector."""

    words: Sequence[str]
    keys: np.ndarray  # equal for words that differ only in case
    known: np.ndarray  # the positions of the words that have a vector
    rows: np.ndarray
    vectors: np.ndarray
    lengths: np.ndarray


class Lexicon:
    """A vector table (the bundled one by default) and, optionally, a paraphrase table; each loaded or a path."""

    def __init__(self, vectors: Vectors = None, paraphrases: ParaphraseSource = None) -> None:
        self.table = vectors if isinstance(vectors, VectorTable) else load_vectors(vectors)
        self.paraphrases = load_paraphrases(paraphrases) if isinstance(paraphrases, str | Path) else paraphrases
        self._look_up = lru_cache(maxsize=1 << 16)(partial(_look_up, self.table))

    @property
    def paraphrase_setting(self) -> str:
        return f"cos{NEAR}" if self.paraphrases is None else self.paraphrases.fingerprint

    def embed(self, text: str) -> Embedded:
        entries = list(chain.from_iterable(map(self._look_up, text.split())))
        keys, rows = np.array(entries[1::3], np.int64), np.array(entries[2::3], np.int64)
        (known,) = (rows >= 0).nonzero()
        if len(known):
            rows = rows[known]
            vectors = self.table.vectors(rows)
        else:
            rows, vectors = np.array([-1], np.int64), np.zeros((1, self.table.dim), np.float32)
        return Embedded(entries[::3], keys, known, rows, vectors, np.sqrt(np.vecdot(vectors, vectors)))

    def paraphrase_matches(self, x: Embedded, y: Embedded, cosine: np.ndarray) -> np.ndarray:
        """Which words of `x` (rows) are the same as, or a paraphrase of, which words of `y` (columns)."""
        matches = x.keys[:, None] == y.keys
        if self.paraphrases is not None:
            return matches | self.paraphrases.matches(x.words, y.words)
        i, j = (cosine >= NEAR).nonzero()
        matches[x.known[i], y.known[j]] = True
        return matches


def cosines(x: Embedded, y: Embedded) -> np.ndarray:
    """The cosine of every vector of `x` (rows) with every vector of `y` (columns)."""
    return to_cosines(x.vectors @ y.vectors.T, x.lengths, y.lengths)


def _look_up(table: VectorTable, chunk: str) -> list:
    """Word, key and row (or -1) for each word of a chunk without spaces, in one flat list, which joins quickly.

    A word that the table lacks is taken in pieces: `well-lit`, `Ada's`, `isn't`.
    """
    entries: list = []
    for word in words(chunk.replace("’", "'")):
        for piece in _PIECES.findall(word) if table.find(word) is None else [word]:
            row = table.find(piece)
            entries += piece, hash(piece.lower()), -1 if row is None else row
    return entries
