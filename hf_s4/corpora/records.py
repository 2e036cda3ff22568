"""JSON Lines files with one article pair a line."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hf_s4.corpora.articles import Article, Text, entries, is_document, skip
from hf_s4.errors import InputError
from hf_s4.text.jsonl import iter_records

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_LEVELS = ("complex", "simple")


def matches(root: Path) -> bool:
    return any(is_document(path, _SUFFIXES) for path in ([root] if root.is_file() else entries(root)))


def read(root: Path) -> list[Article]:
    """Every file of a folder, or one file. Articles are named by `id`, after their file's name if there are several."""
    paths = [root] if root.is_file() else entries(root)
    files = [path for path in paths if is_document(path, _SUFFIXES)]
    articles: list[Article] = []
    for path in paths:
        if path in files:
            articles += _read_file(path, f"{path.stem}/" if len(files) > 1 else "")
        else:
            skip(path, "it is not a JSON Lines file")
    return articles


def _read_file(path: Path, prefix: str) -> list[Article]:
    try:
        return list(_articles(path, prefix))
    except InputError as error:
        skip(path, str(error).removeprefix(str(path)).lstrip(":, "))
        return []


def _articles(path: Path, prefix: str) -> Iterator[Article]:
    number = 0
    for number, (line, record) in enumerate(iter_records(path), 1):
        fields = {key.strip().lower(): value for key, value in record.items()}
        name = prefix + str(next((fields[key] for key in ("id", "title") if fields.get(key) not in (None, "")), number))
        levels = {level: text for level in _LEVELS if (text := _text(fields.get(level)))}
        if missing := [level for level in _LEVELS if level not in levels]:
            skip(f"{name} ({path}, line {line})", f"it has no text under {missing[0]!r}")
        else:
            yield Article(name, levels)
    if not number:
        skip(path, "the file is empty")


def _text(value: Any) -> Text | None:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list) and all(isinstance(sentence, str) for sentence in value):
        return [sentence for sentence in value if sentence.strip()]
    return None
