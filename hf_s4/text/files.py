"""The one reader of users' text files: any usual encoding, any line end, stated limits."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from hf_s4.errors import InputError
from hf_s4.text.encoding import decoder_for

MAX_FILE_BYTES = 2**30  # for a file that is held in memory whole; a streamed one has no limit
MAX_LINE_CHARACTERS = 10_000_000
_CHUNK_BYTES = 2**18
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")


def decode(data: bytes, name: str) -> str:
    """The text of a file's bytes, with every line end as \\n. `name` is for messages."""
    return _joined(stream_lines(io.BytesIO(data), name))


def read_text(path: str | Path) -> str:
    """The text of a file, with every line end as \\n."""
    return _joined(_whole_file(path))


def read_lines(path: str | Path) -> list[str]:
    """The lines of a file without their ends. Only \\n, \\r\\n and \\r end a line."""
    return [line.rstrip("\r\n") for line in _whole_file(path)]


def iter_lines(path: str | Path) -> Iterator[str]:
    """As `read_lines`, one line at a time, for a file of any size."""
    with open_bytes(path) as stream:
        for line in stream_lines(stream, str(path)):
            yield line.rstrip("\r\n")


def open_bytes(path: str | Path) -> BinaryIO:
    """Open a user's file, or say why it cannot be opened."""
    try:
        return Path(path).open("rb")
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder, not a file") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def stream_lines(stream: BinaryIO, name: str) -> Iterator[str]:
    """The decoded lines of a byte stream, each with the line end that it has."""
    chunk = stream.read(_CHUNK_BYTES)
    decoder = decoder_for(chunk, name)
    count, rest = 0, ""
    while True:
        try:
            text = rest + decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            raise InputError(f"{name} is damaged or cut short: it is not valid {error.encoding.upper()}") from None
        if "\0" in text:
            line = count + len(re.findall(r"\r\n?|\n", text[: text.index("\0")])) + 1
            raise InputError(f"{name}, line {line}: a NUL byte; this is a binary or damaged file, not text")
        # A final \r waits for the next chunk, which may begin with its \n.
        end = max(text.rfind("\n"), text.rfind("\r", 0, len(text) - bool(chunk))) + 1
        lines, rest = _LINE.findall(text, 0, end), text[end:]
        if len(lines[0] if lines else rest) > MAX_LINE_CHARACTERS:
            raise InputError(f"{name}, line {count + 1}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
        count += len(lines)
        if rest and not chunk:
            lines.append(rest)
        # Joining files leaves a byte-order mark at the start of each part.
        yield from (line.lstrip("\ufeff") for line in lines) if "\ufeff" in text else lines
        if not chunk:
            return
        chunk = stream.read(_CHUNK_BYTES)


def _whole_file(path: str | Path) -> Iterator[str]:
    too_large = InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20:,} MB: split it into parts")
    with open_bytes(path) as stream:
        if Path(path).stat().st_size > MAX_FILE_BYTES:
            raise too_large
        size = 0  # a pipe has no size to ask for
        for line in stream_lines(stream, str(path)):
            if (size := size + len(line)) > MAX_FILE_BYTES:
                raise too_large
            yield line


def _joined(lines: Iterator[str]) -> str:
    return "".join(lines).replace("\r\n", "\n").replace("\r", "\n")
