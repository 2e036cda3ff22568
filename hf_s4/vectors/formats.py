"""The text format of GloVe, word2vec and fastText, and word2vec's binary format."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile

import numpy as np

from hf_s4.errors import InputError
from hf_s4.vectors.builder import BLOCK_ROWS, TableBuilder
from hf_s4.vectors.table import VectorTable

MAX_LINE = 1_000_000
MAX_WORD = 10_000
_KNOWN = "Vectors are read from GloVe, word2vec and fastText .vec files, spaCy model folders and saved tables."
_FASTTEXT_MODEL = b"\xba\x16\x4f\x2f"
_HEADER = re.compile(r"(\d{1,15})[ \t]+(\d{1,15})", re.ASCII)
_NUMBER = re.compile(r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf)", re.ASCII | re.IGNORECASE)
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\udc80-\udcff]")
_GAP = re.compile(r"[ \t]+")


def read_stream(stream: io.BufferedReader, name: str) -> VectorTable:
    start = stream.peek(MAX_LINE)
    if start.startswith(_FASTTEXT_MODEL):
        raise InputError(f"{name} is a whole fastText model. Use the .vec file that is published beside it.")
    first, _, rest = start.decode("utf-8", "surrogateescape").partition("\n")
    if header := _HEADER.fullmatch(first.strip()):
        count, dim = map(int, header.groups())
        if _NOT_TEXT.search(rest[: 4 * dim + 100]) and _width(rest.lstrip().partition("\n")[0].rstrip()) < dim:
            stream.readline()
            return _read_binary(stream, name, count, dim)
    return _read_text(_lines(stream, name, _encoding(start)), name)


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def _lines(stream: io.BufferedReader, name: str, encoding: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, without the blank ones. Only spaces and tabs are white space: words may hold any other kind."""
    text = io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise InputError(f"{name}, line {number:,}: longer than {MAX_LINE:,} characters. {_KNOWN}")
        if line := line.rstrip(" \t\n"):
            yield number, line


def _width(line: str) -> int:
    """How many numbers end the line, leaving at least one field for the word."""
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(_GAP.split(line)[1:])))


def _read_text(lines: Iterator[tuple[int, str]], name: str) -> VectorTable:
    opening = list(islice(lines, 50))
    if not opening:
        raise InputError(f"{name} is empty")
    if header := _HEADER.fullmatch(opening[0][1].strip()):
        count, dim = map(int, header.groups())
        del opening[0]
    else:
        count, dim = 0, Counter(_width(line) for _, line in opening).most_common(1)[0][0]
        if not dim:
            raise InputError(f"{name}, line {opening[0][0]}: expected a word, then numbers such as 0.25. {_KNOWN}")
    builder = TableBuilder(name, dim, count)
    lines, last = chain(opening, lines), 1
    while block := list(islice(lines, BLOCK_ROWS)):
        builder.add(*_parse(block, name, dim))
        last = block[-1][0]
    if builder.entries < count:
        raise InputError(
            f"{name} is cut short at line {last:,}: its first line promises {count:,} entries and it has "
            f"{builder.entries:,}. If you shortened it on purpose, delete the first line."
        )
    return builder.finish()


def _parse(block: list[tuple[int, str]], name: str, dim: int) -> tuple[list[str], np.ndarray]:
    words, numbers = [], []
    for number, line in block:
        word, _, values = line.partition(" ")
        if not word or values.count(" ") != dim - 1 or "\t" in line or "  " in line:
            word, values = _split_from_right(line, dim, f"{name}, line {number:,}")
        words.append(word)
        numbers.append(values)
    try:
        return words, np.loadtxt(numbers, dtype=np.float32, delimiter=" ", comments=None, ndmin=2)
    except ValueError as error:
        for number, line in block:
            _split_from_right(line, dim, f"{name}, line {number:,}")
        raise InputError(f"{name}, lines {block[0][0]:,} to {block[-1][0]:,}: {error}") from error


def _split_from_right(line: str, dim: int, place: str) -> tuple[str, str]:
    """The word, which may hold spaces, and its numbers."""
    fields, width = _GAP.split(line), _width(line)
    # "route 66" is a word, but "otter 0.3" is a word with one number too many.
    if width < dim or (width > dim and not fields[-dim - 1].isdigit()):
        raise InputError(f"{place}: expected a word and {dim} numbers, but {line[:30]!r} ends in {width} numbers")
    return " ".join(fields[:-dim]).strip(" ") or " ", " ".join(fields[-dim:])


def _read_binary(stream: io.BufferedReader, name: str, count: int, dim: int) -> VectorTable:
    """Each entry is a word, a space and `dim` little-endian floats; some writers add a line end."""
    builder, size = TableBuilder(name, dim, count), 4 * dim
    buffer, at = b"", 0
    while builder.entries < count:
        words, numbers = [], []
        for entry in range(builder.entries + 1, min(count, builder.entries + BLOCK_ROWS) + 1):
            if len(buffer) - at <= MAX_WORD + size:
                buffer, at = buffer[at:] + stream.read(1 << 20), 0
            space = buffer.find(b" ", at, at + MAX_WORD)
            if space < 0 or space + size >= len(buffer):
                raise InputError(f"{name} is cut short or damaged at entry {entry:,} of {count:,}")
            words.append(buffer[at:space].lstrip(b"\n").decode("utf-8", "surrogateescape"))
            at = space + 1 + size
            numbers.append(buffer[space + 1 : at])
        builder.add(words, np.frombuffer(b"".join(numbers), dtype="<f4").reshape(-1, dim))
    if (buffer[at:] + stream.read(100)).strip():
        raise InputError(f"{name} goes on past the {count:,} entries of {dim} numbers that its first line promises")
    return builder.finish()
