"""One table of word vectors, whatever file it came from."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike


class VectorTable:
    """Words and their vectors, held compactly: the vector of row `i` is `codes[i] * scales[i]`."""

    def __init__(self, words: Sequence[str], codes: np.ndarray, scales: np.ndarray) -> None:
        if codes.ndim != 2 or len(codes) != len(words) or scales.shape != (len(words),):
            raise ValueError(f"{len(words)} words do not fit codes {codes.shape} and scales {scales.shape}")
        self.words = list(words)
        self.index = {word: row for row, word in enumerate(self.words)}
        self.codes = codes
        self.scales = scales

    @classmethod
    def from_vectors(cls, words: Sequence[str], vectors: np.ndarray, dtype: DTypeLike = np.float16) -> "VectorTable":
        """A table from a words x dim matrix, with float16 or int8 codes."""
        return cls(words, *encode(np.asarray(vectors, dtype=np.float32), dtype))

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"VectorTable({len(self):,} words, {self.dim} dimensions, {self.codes.dtype})"

    @property
    def dim(self) -> int:
        return self.codes.shape[1]

    @cached_property
    def fingerprint(self) -> str:
        """Sixteen hex digits that depend on the words, their order and their vectors, and not on the file format."""
        digest = hashlib.sha256(json.dumps(self.words).encode())
        digest.update(np.ascontiguousarray(self.codes).data)
        digest.update(np.ascontiguousarray(self.scales).data)
        return digest.hexdigest()[:16]

    def find(self, word: str) -> int | None:
        """The row of the word as written, else of its lower-case form, else None."""
        row = self.index.get(word)
        return self.index.get(word.lower()) if row is None else row

    def vectors(self, rows: Sequence[int] | np.ndarray | int) -> np.ndarray:
        """The float32 vectors of those rows, with shape `(*rows.shape, dim)`."""
        at = np.asarray(rows, dtype=np.intp)
        return self.codes[at].astype(np.float32) * self.scales[at][..., None]


def encode(vectors: np.ndarray, dtype: DTypeLike = np.float16) -> tuple[np.ndarray, np.ndarray]:
    """Codes and a scale per row for a float32 matrix. The scale keeps any finite value within the codes' range."""
    whole = np.dtype(dtype) == np.int8
    scales = np.abs(vectors).max(axis=1) / np.float32(127 if whole else 1)
    scales[scales == 0] = 1
    codes = vectors / scales[:, None]
    return (np.rint(codes) if whole else codes).astype(dtype), scales
