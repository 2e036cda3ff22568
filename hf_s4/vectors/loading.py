"""Finds out what kind of vector file a path is, and loads it."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path, PurePosixPath
from typing import IO

import numpy as np

from hf_s4.errors import InputError
from hf_s4.vectors.builder import BLOCK_ROWS, TableBuilder
from hf_s4.vectors.formats import read_stream
from hf_s4.vectors.spacy_folder import read_spacy
from hf_s4.vectors.stored import read_stored
from hf_s4.vectors.table import VectorTable

BUNDLED = Path(__file__).parents[1] / "pretrained" / "vectors.safetensors"


def load_vectors(path: str | Path | None = None) -> VectorTable:
    """The vectors of a GloVe, word2vec or fastText file, a spaCy model folder or a saved table.

    With no path, the bundled table, which is loaded once and shared. The format is told from the contents.
    A file may be gzipped or zipped; `archive.zip/name.txt` picks one of several.
    """
    if path is None:
        return _bundled()
    path = Path(path).expanduser()
    if path.is_dir():
        return _from_spacy(path)
    if path.is_file() and _is_safetensors(path):
        return read_stored(path)
    try:
        with _open(path) as stream:
            return read_stream(stream, str(path))
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: the archive is damaged or cut short ({error})") from error


@cache
def _bundled() -> VectorTable:
    return read_stored(BUNDLED)


def _from_spacy(folder: Path) -> VectorTable:
    index, matrix = read_spacy(folder)
    words, rows = list(index), list(index.values())
    builder = TableBuilder(str(folder), matrix.shape[1])
    for start in range(0, len(words), BLOCK_ROWS):
        block = slice(start, start + BLOCK_ROWS)
        builder.add(words[block], np.asarray(matrix[rows[block]], dtype=np.float32))
    return builder.finish()


def _is_safetensors(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix == ".safetensors" or file.read(10)[4:] == b'\0\0\0\0{"'


@contextmanager
def _open(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes, unpacked."""
    outer = path if path.exists() else next((parent for parent in path.parents if parent.is_file()), None)
    if outer is None or (outer != path and not zipfile.is_zipfile(outer)):
        raise InputError(f"{path}: no such vector file or folder")
    with ExitStack() as stack:
        file = stack.enter_context(outer.open("rb"))
        magic = file.peek(4)
        stream: IO[bytes] | gzip.GzipFile = file
        if magic.startswith(b"PK\x03\x04"):
            archive = stack.enter_context(zipfile.ZipFile(file))
            stream = stack.enter_context(_open_member(archive, outer, path.relative_to(outer).as_posix()))
        elif magic.startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.open(file))
        yield io.BufferedReader(stream, 1 << 20)  # type: ignore[arg-type]


def _open_member(archive: zipfile.ZipFile, path: Path, wanted: str) -> IO[bytes]:
    names = [
        name
        for name in archive.namelist()
        if not name.endswith("/") and not PurePosixPath(name).name.lower().startswith((".", "readme", "licen"))
    ]
    names = [name for name in names if PurePosixPath(name).suffix in (".txt", ".vec", ".bin")] or names
    if wanted == "." and len(names) == 1:
        wanted = names[0]
    if not names:
        raise InputError(f"{path} holds no vector file")
    if wanted not in archive.namelist():
        raise InputError(f"{path} holds {', '.join(names[:10])}. Name one of them, as in {path / names[0]}")
    try:
        return archive.open(wanted)
    except RuntimeError as error:  # a password, or a compression method that zipfile lacks
        raise InputError(f"{path} cannot be unpacked here ({error}). Unzip it first.") from error
