"""Newsela's release: articles_metadata.csv, and articles/<slug>.<language>.<version>.txt."""

import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

from hf_s4.corpora.articles import Article, entries, gather, read_or_skip, skip
from hf_s4.text.tables import read_table

METADATA = "articles_metadata.csv"
_FILE_NAME = re.compile(r"([^.].*)\.([a-z]{2})\.(\d{1,2})\.txt", re.IGNORECASE)
_VERSION = re.compile(r"\d{1,2}(?=(?:[.,]0+)?$)")
_COLUMNS = {"slug": (), "language": ("lang",), "version": (), "filename": ("file",)}

# slug, language, version, file name
_Entry = tuple[str, str, int, str]


def matches(root: Path) -> bool:
    return (root / METADATA).is_file() or any(_FILE_NAME.fullmatch(path.name) for path in entries(_folder(root)))


def read(root: Path) -> list[Article]:
    """The English articles. Without the metadata file, the file names say what each one is."""
    files = {_composed(path.name): path for path in entries(_folder(root)) if path.name != METADATA}
    if (root / METADATA).is_file():
        listed, stray = _listed(root / METADATA), f"{METADATA} does not list it"
    else:
        names = filter(None, map(_FILE_NAME.fullmatch, files))
        listed, stray = [(name[1], name[2], int(name[3]), name[0]) for name in names], "it is not named as an article"
    for name in sorted(files.keys() - {entry[3] for entry in listed}):
        skip(files[name], stray)
    if _folder(root) != root:
        for path in entries(root):
            if path.name not in (METADATA, "articles"):
                skip(path, "it is not in the articles folder")

    found: dict[str, dict[str, str | None]] = defaultdict(dict)
    for slug, language, version, name in listed:
        if not re.fullmatch(r"en(?:glish|[-_]\w+)?", language, re.IGNORECASE):
            continue
        if str(version) in found[slug]:
            skip(name, f"version {version} of {slug} is listed twice")
        elif name in files:
            found[slug][str(version)] = read_or_skip(files[name])
        else:
            skip(name, f"{METADATA} lists it, but there is no such file")
            found[slug][str(version)] = None

    simplest = {slug: max(map(int, versions)) for slug, versions in found.items()}
    counts = Counter(simplest.values())
    usual = max(counts, key=lambda version: (counts[version], version), default=0)
    return [
        article
        for slug, versions in sorted(found.items())
        for article in gather(slug, versions, [str(version) for version in range(max(usual, simplest[slug]) + 1)])
    ]


def _composed(name: str) -> str:
    """macOS stores an accented letter in a file name as two characters."""
    return unicodedata.normalize("NFC", name)


def _folder(root: Path) -> Path:
    return root / "articles" if (root / "articles").is_dir() else root


def _listed(metadata: Path) -> list[_Entry]:
    listed = []
    for row in read_table(metadata, _COLUMNS):
        slug, language, version, name = (_composed(row.cells[column].strip()) for column in _COLUMNS)
        if slug and language and name and (number := _VERSION.match(version)):
            listed.append((slug, language, int(number[0]), re.split(r"[/\\]", name)[-1]))
        else:
            skip(f"{metadata}, line {row.line}", "it needs a slug, a language, a file name and a whole-number version")
    return listed
