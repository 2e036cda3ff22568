"""OneStopEnglish in its two published forms: a text file for each level, and a CSV file for each article."""

import csv
import io
import re
from collections import defaultdict
from pathlib import Path

from hf_s4.corpora.articles import Article, entries, gather, is_document, read_or_skip, skip
from hf_s4.corpora.level_folders import read_folder
from hf_s4.corpora.onestop_damage import decode_table, mend, restore_characters
from hf_s4.errors import InputError
from hf_s4.text.files import open_bytes

_TEXTS, _TABLES = "Texts-SeparatedByReadingLevel", "Texts-Together-OneCSVperFile"
_FOLDERS = {"advanced": "Adv-Txt", "intermediate": "Int-Txt", "elementary": "Ele-Txt"}
_TITLE = re.compile(r"\A\s*(?:advanced|intermediate|elementary)\s*\n", re.IGNORECASE)


def matches(root: Path) -> bool:
    names = {path.name for path in entries(root)}
    return bool(names & {_TEXTS, _TABLES, *_FOLDERS.values()}) or any(map(_has_levels, entries(root)))


def read(root: Path) -> list[Article]:
    """Given both forms, each level comes from the one that kept it better.

    The intermediate text files lost every character outside ASCII; the tables have some lines out of order.
    """
    texts = root / _TEXTS if (root / _TEXTS).is_dir() else root
    tables = root / _TABLES if (root / _TABLES).is_dir() else root
    for folder in dict.fromkeys([root, texts, tables]):
        for path in entries(folder):
            known = path in (texts, tables) or (folder == texts and path.name in _FOLDERS.values())
            if not known and not (folder == tables and is_document(path, (".csv",))):
                skip(path, "it is not an article")

    found: dict[str, dict[str, str | None]] = defaultdict(dict)
    for level, name in _FOLDERS.items():
        for article, text in (read_folder(texts / name) if (texts / name).is_dir() else {}).items():
            found[article][level] = text and _TITLE.sub("", text)
    for levels in found.values():
        if text := levels.get("intermediate"):
            intact = f"{levels.get('advanced') or ''}\n{levels.get('elementary') or ''}"
            levels["intermediate"] = restore_characters(mend(text), intact)
        levels.update({level: text and mend(text) for level, text in levels.items()})
    for path in entries(tables):
        if is_document(path, (".csv",)) and (rows := read_rows(path)):
            for level in _FOLDERS:
                text = "\n".join(row[level] for row in rows if row[level])
                if text and (level == "intermediate" or not found[path.stem].get(level)):
                    found[path.stem][level] = text
    return [article for name, levels in sorted(found.items()) for article in gather(name, levels, list(_FOLDERS))]


def read_rows(path: Path) -> list[dict[str, str]]:
    """The rows of one article's table: a paragraph, on one line, under each level's name."""
    if not (text := read_or_skip(path, _table_text)):
        return []
    header = re.search(r"(?im)^[^\w\n]*(?:advanced|intermediate|elementary)[ \"]*([,;\t]).*$", text)
    if not header:
        skip(path, "it has no Elementary, Intermediate and Advanced columns")
        return []
    try:
        names, *records = csv.reader(io.StringIO(text[header.start() :]), delimiter=header[1])
    except csv.Error as error:
        skip(path, f"it is not a readable table ({error})")
        return []
    rows = [dict(zip((name.strip().lower() for name in names), record, strict=False)) for record in records]
    return [{level: _unwrap(row.get(level, "")) for level in _FOLDERS} for row in rows]


def _table_text(path: Path) -> str:
    with open_bytes(path) as stream:
        return decode_table(stream.read(), str(path))


def _has_levels(path: Path) -> bool:
    if not is_document(path, (".csv",)):
        return False
    try:
        with open_bytes(path) as stream:
            head = stream.read(400).replace(b"\0", b"").lower()
    except InputError:
        return False
    return b"elementary" in head and b"advanced" in head


def _unwrap(cell: str) -> str:
    return mend(" ".join(re.sub(r"(?<=\w-)\n", "", cell).split()))
