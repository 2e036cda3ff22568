"""Reads the vectors of a spaCy model folder without spaCy."""

import json
import struct
from pathlib import Path

import msgpack
import numpy as np

from hf_s4.errors import InputError

_MULTIPLIER = 0xC6A4A7935BD1E995
_MASK = 2**64 - 1
# spaCy gives its grammar labels fixed numbers in place of hashes. These labels are also ordinary words.
_LABELS = {
    401: "agent", 405: "aux", 407: "cc", 411: "cop", 423: "mark", 424: "meta",
    432: "number", 441: "possessive", 443: "prep", 449: "root", 456: "_",
}  # fmt: skip


def string_key(word: str) -> int:
    """The number under which spaCy files a string: MurmurHash64A of its UTF-8 bytes, with seed 1."""
    data = word.encode("utf-8", "replace")
    blocks, rest = divmod(len(data), 8)
    state = 1 ^ (len(data) * _MULTIPLIER & _MASK)
    for block in struct.unpack_from(f"<{blocks}Q", data):
        block = block * _MULTIPLIER & _MASK
        state = (state ^ ((block ^ block >> 47) * _MULTIPLIER & _MASK)) * _MULTIPLIER & _MASK
    if rest:
        state = (state ^ int.from_bytes(data[-rest:], "little")) * _MULTIPLIER & _MASK
    state = (state ^ state >> 47) * _MULTIPLIER & _MASK
    return state ^ state >> 47


def _vocab_folder(folder: Path) -> Path:
    """Accepts the model, its vocab folder, or the installed package that holds the model."""
    for candidate in (folder / "vocab", folder, *sorted(folder.glob("*/vocab"))):
        if (candidate / "key2row").is_file():
            return candidate
    raise InputError(f"{folder} is a folder but no spaCy model: it has no vocab/key2row. Name a vector file instead.")


def read_spacy(folder: Path) -> tuple[dict[str, int], np.ndarray]:
    """Each word's row, in the model's own order, and the matrix mapped from disk. Words may share a row."""
    vocab = _vocab_folder(folder)
    try:
        key_rows = msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False)
        names = {string_key(word): word for word in json.loads((vocab / "strings.json").read_bytes())} | _LABELS
        rows = {names[key]: int(row) for key, row in key_rows.items() if key in names}
        matrix = np.load(vocab / "vectors", mmap_mode="r", allow_pickle=False) if rows else None
    except (ValueError, TypeError, AttributeError, EOFError, FileNotFoundError, RecursionError) as error:
        raise InputError(f"{vocab}: the spaCy vocabulary is damaged or incomplete ({error})") from error
    if matrix is None:
        raise InputError(f"{folder}: this spaCy model has no word vectors. Use an md or lg model.")
    if matrix.ndim != 2 or min(rows.values()) < 0 or max(rows.values()) >= len(matrix):
        raise InputError(f"{vocab}: key2row and vectors do not belong together")
    return rows, matrix
