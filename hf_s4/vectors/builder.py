"""Gathers vectors block by block, so that no float32 copy of a whole file is ever held."""

import logging

import numpy as np

from hf_s4.errors import InputError
from hf_s4.vectors.table import VectorTable, encode

logger = logging.getLogger(__name__)

BLOCK_ROWS = 2048
MAX_DIM = 10_000
MAX_VALUES = 4_000_000_000


def _listed(items: list[str]) -> str:
    return ", ".join(items[:3]) + (f" and {len(items) - 3:,} more" if len(items) > 3 else "")


class TableBuilder:
    """Checks entries and packs them as float16. Words may hold undecoded bytes as surrogate escapes."""

    def __init__(self, name: str, dim: int, promised: int = 0) -> None:
        self.name, self.dim, self.entries = name, dim, 0
        if not 0 < dim <= MAX_DIM:
            raise InputError(f"{name}: vectors of {dim:,} dimensions; from 1 to {MAX_DIM:,} can be read")
        self._check_size(promised)
        self._words: dict[str, None] = {}
        self._codes, self._scales = bytearray(), bytearray()
        self._repeated: list[str] = []
        self._not_utf8: list[str] = []

    def _check_size(self, entries: int) -> None:
        if entries * self.dim > MAX_VALUES:
            raise InputError(f"{self.name}: {entries:,} x {self.dim} numbers are past the limit of {MAX_VALUES:,}")

    def add(self, words: list[str], vectors: np.ndarray) -> None:
        keep = []
        for word, finite in zip(words, np.isfinite(vectors).all(axis=1), strict=True):
            self.entries += 1
            word = word if word.isascii() else self._decoded(word)
            if not finite:
                raise InputError(f"{self.name}: entry {self.entries:,} ({word!r}) holds NaN or infinity")
            keep.append(word not in self._words)
            if not keep[-1]:
                self._repeated.append(repr(word))
            self._words[word] = None
        self._check_size(self.entries)
        codes, scales = encode(vectors[keep])
        self._codes += codes.tobytes()
        self._scales += scales.tobytes()

    def _decoded(self, word: str) -> str:
        raw = word.encode("utf-8", "surrogateescape")
        try:
            return raw.decode()
        except UnicodeDecodeError:
            word = raw.decode("cp1252", "replace")
            self._not_utf8.append(f"entry {self.entries:,} ({word!r})")
            return word

    def finish(self) -> VectorTable:
        if not self._words:
            raise InputError(f"{self.name} holds no word vectors")
        if self._not_utf8:
            logger.warning("%s: not UTF-8, so read as Windows-1252: %s", self.name, _listed(self._not_utf8))
        if self._repeated:
            logger.warning("%s: listed more than once, first vector kept: %s", self.name, _listed(self._repeated))
        codes = np.frombuffer(self._codes, dtype=np.float16).reshape(-1, self.dim)
        return VectorTable(list(self._words), codes, np.frombuffer(self._scales, dtype=np.float32))
