"""What every layout's reader returns, and the checks that they share."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from hf_s4.errors import InputError
from hf_s4.text.files import read_text

# Running text, or sentences that the corpus has already split.
Text = str | list[str]


class Article(NamedTuple):
    """One article's text by level name, the hardest first."""

    name: str
    levels: dict[str, Text]


def skip(what: object, why: str) -> None:
    logging.getLogger(__name__).warning("Skipped %s: %s", what, why)


def entries(folder: Path) -> list[Path]:
    return sorted(folder.iterdir())


def is_document(path: Path, suffixes: Iterable[str]) -> bool:
    return path.suffix.lower() in suffixes and not path.name.startswith((".", "~$")) and path.is_file()


def read_or_skip(path: Path, read: Callable[[Path], str] = read_text) -> str | None:
    """The file's text; or None, with a warning, if it is empty or cannot be read."""
    try:
        text = read(path)
    except InputError as error:
        skip(path, str(error).removeprefix(str(path)).lstrip(":, "))
        return None
    if not text.strip():
        skip(path, "the article is empty")
        return None
    return text


def gather(name: str, found: Mapping[str, Text | None], expected: Sequence[str]) -> list[Article]:
    """The article, if two of the expected levels have text. None in `found` is a level already reported."""
    for level in expected:
        if level not in found:
            skip(f"level {level} of {name}", "it is missing")
    levels = {level: text for level in expected if (text := found.get(level))}
    if len(levels) < 2:
        skip(name, "fewer than two of its levels have text")
        return []
    return [Article(name, levels)]
