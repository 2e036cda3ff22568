"""JSON Lines, and the JSON files that people give in its place."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from hf_s4.errors import InputError
from hf_s4.text.files import iter_lines, read_text

MAX_NESTING = 100
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BETWEEN_RECORDS = re.compile(r"[\s,]*")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_DECODER = json.JSONDecoder(strict=False)


def iter_records(path: str | Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each JSON object of a file with its line number: one a line, indented, or all in one array."""
    first = True
    for number, line in enumerate(iter_lines(path), 1):
        if not (line := line.strip()):
            continue
        if first and (line.startswith("[") or line == "{"):
            text = read_text(path)
            yield from _records(re.sub(r"\A(\s*)\[(.*)\]\s*\Z", r"\1\2", text, flags=re.DOTALL), path, 1)
            return
        first = False
        yield from _records(line, path, number)


def _records(text: str, path: str | Path, line: int) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects in `text`, which begins on that line of the file."""
    if _too_deep(text):
        raise InputError(f"{path}, line {line}: JSON nested deeper than the limit of {MAX_NESTING} levels")
    first_line, start, end = line, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            record, end = _DECODER.raw_decode(text, start)
            if _SURROGATE_ESCAPE.search(text, start, end):
                json.dumps(record, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {first_line + error.lineno - 1}: not valid JSON ({error.msg})") from None
        except UnicodeEncodeError:
            raise InputError(f"{path}, line {line}: a \\u escape gives half a character") from None
        except ValueError:
            raise InputError(f"{path}, line {line}: a number with too many digits") from None
        if not isinstance(record, dict):
            raise InputError(f'{path}, line {line}: expected a JSON object, {{"name": ...}}')
        yield line, record


def _too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return False
    brackets = re.sub(r"[^][{}]+", "", _STRING.sub("", text))
    return any(depth > MAX_NESTING for depth in accumulate(1 if mark in "[{" else -1 for mark in brackets))
