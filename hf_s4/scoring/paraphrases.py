"""Word paraphrases from PPDB files."""

import gzip
import hashlib
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from hf_s4.errors import InputError
from hf_s4.text.files import open_bytes, stream_lines


class Paraphrases:
    """Pairs of words that may stand for each other, in either direction and in any case."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._partners: dict[str, set[str]] = defaultdict(set)
        for first, second in pairs:
            self._partners[first.lower()].add(second.lower())
            self._partners[second.lower()].add(first.lower())

    def __len__(self) -> int:
        """The number of words that have a paraphrase."""
        return len(self._partners)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for word in sorted(self._partners):
            digest.update(repr((word, sorted(self._partners[word]))).encode())
        return digest.hexdigest()[:16]

    def matches(self, x: Sequence[str], y: Sequence[str]) -> np.ndarray:
        """Which words of `x` (rows) are listed with which of `y` (columns)."""
        listed = [self._partners.get(word.lower(), ()) for word in x]
        y = [word.lower() for word in y]
        return np.array([word in partners for partners in listed for word in y], bool).reshape(len(x), len(y))


def load_paraphrases(path: str | Path) -> Paraphrases:
    """Read the one-word entries of a PPDB 1.0 or 2.0 file, gzipped or not, or of two tab-separated columns."""
    paraphrases = Paraphrases(_word_pairs(Path(path)))
    if not paraphrases:
        raise InputError(f"{path} holds no pair of single words; use one of PPDB's lexical packs")
    return paraphrases


def _lines(path: Path) -> Iterator[str]:
    with open_bytes(path) as stream, gzip.open(stream) if path.suffix == ".gz" else stream as plain:
        try:
            yield from stream_lines(cast(BinaryIO, plain), str(path))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"{path} is damaged or cut short: {error}") from None


def _word_pairs(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        fields = line.split("|||", 3)[1:3] if "|||" in line else line.split("\t")[:2]
        if len(fields) != 2:
            raise InputError(
                f"{path}, line {number}: expected PPDB's '[TAG] ||| word ||| paraphrase ||| ...' "
                "or two words separated by a tab"
            )
        first, second = (unicodedata.normalize("NFC", field).strip().strip('"').split() for field in fields)
        if len(first) == len(second) == 1:
            yield first[0], second[0]
