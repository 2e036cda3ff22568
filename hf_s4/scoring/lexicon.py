"""What the semantic metrics know about words: their vectors, and which of them are paraphrases."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from hf_s4.scoring.paraphrases import Paraphrases, load_paraphrases
from hf_s4.text.words import words
from hf_s4.vectors import VectorTable, load_vectors

Vectors = VectorTable | str | Path | None
ParaphraseSource = Paraphrases | str | Path | None

# Without a paraphrase table, two words count as paraphrases from this cosine up.
NEAR = 0.7
_PIECES = re.compile(r"\w+?(?=n't)|n't|'\w+|\w+", re.IGNORECASE)


@dataclass(frozen=True)
class Embedded:
    """The words of a text that have a vector. With none, the text is one zero vector whose row is -1."""

    words: list[str]  # every word, as written
    positions: list[int]  # for each vector, the word that it came from
    rows: np.ndarray
    vectors: np.ndarray
    lengths: np.ndarray


class Lexicon:
    """A vector table (the bundled one by default) and, optionally, a paraphrase table; each loaded or a path."""

    def __init__(self, vectors: Vectors = None, paraphrases: ParaphraseSource = None) -> None:
        self.table = vectors if isinstance(vectors, VectorTable) else load_vectors(vectors)
        self.paraphrases = load_paraphrases(paraphrases) if isinstance(paraphrases, str | Path) else paraphrases
        self._rows = lru_cache(maxsize=1 << 16)(self._find)

    @property
    def paraphrase_setting(self) -> str:
        return f"cos{NEAR}" if self.paraphrases is None else self.paraphrases.fingerprint

    def _find(self, word: str) -> tuple[int, ...]:
        """The word's row. Failing that, the rows of its pieces: `well-lit`, `Ada's`, `isn't`."""
        word = word.replace("’", "'")
        row = self.table.find(word)
        if row is not None:
            return (row,)
        return tuple(row for row in map(self.table.find, _PIECES.findall(word)) if row is not None)

    def embed(self, text: str) -> Embedded:
        found = words(text)
        looked_up = list(map(self._rows, found))
        positions = [position for position, rows in enumerate(looked_up) for _ in rows]
        rows = np.array([row for rows in looked_up for row in rows] or [-1], np.int64)
        vectors = self.table.vectors(rows) if positions else np.zeros((1, self.table.dim), np.float32)
        return Embedded(found, positions, rows, vectors, np.sqrt(np.vecdot(vectors, vectors)).astype(np.float64))

    def paraphrase_matches(self, x: Embedded, y: Embedded, cosines: np.ndarray) -> np.ndarray:
        """Which words of `x` (rows) are the same as, or a paraphrase of, which words of `y` (columns)."""
        left, right = folded(x.words), folded(y.words)
        matches = equal(left, right)
        if self.paraphrases is not None:
            return matches | self.paraphrases.matches(left, right)
        for i, j in np.argwhere(cosines >= NEAR).tolist():
            # A shared piece does not make `first-class` a paraphrase of `second-class`.
            if x.positions.count(x.positions[i]) == y.positions.count(y.positions[j]) == 1:
                matches[x.positions[i], y.positions[j]] = True
        return matches


def folded(found: Sequence[str]) -> list[str]:
    """Words as they are compared: in lower case, with straight apostrophes."""
    return [word.lower().replace("’", "'") for word in found]


def equal(x: Sequence[str], y: Sequence[str]) -> np.ndarray:
    return np.equal.outer(np.array(x, object), np.array(y, object))


def cosines(x: Embedded, y: Embedded) -> np.ndarray:
    """The cosine of every vector of `x` (rows) with every vector of `y` (columns); 0 for a zero vector."""
    scale = np.maximum(x.lengths[:, None] * y.lengths, 1e-30)
    return np.minimum((x.vectors @ y.vectors.T) / scale, 1.0)
