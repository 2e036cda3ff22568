"""Which layout a corpus has, and reading it."""

from collections.abc import Sequence
from pathlib import Path

from hf_s4.corpora import level_folders, newsela, onestop, records
from hf_s4.corpora.articles import Article, entries
from hf_s4.errors import InputError

LAYOUTS = {
    "newsela": "articles_metadata.csv and articles/<slug>.en.<version>.txt",
    "onestop": "OneStopEnglish's Adv-Txt, Int-Txt and Ele-Txt folders, or its CSV file for each article",
    "articles": "a folder for each level, with the same .txt names in each; "
    'or .jsonl files with "complex" and "simple" on each line',
}


def detect(corpus: Path) -> str:
    """The name of the corpus's layout."""
    root = _root(corpus)
    if root.is_dir():
        if newsela.matches(root):
            return "newsela"
        if onestop.matches(root):
            return "onestop"
        if level_folders.matches(root):
            return "articles"
    if records.matches(root):
        return "articles"
    raise _nothing_usable(corpus)


def read_corpus(corpus: Path, layout: str, levels: Sequence[str] = ()) -> list[Article]:
    """Every usable article. What is skipped is reported by name, as a warning."""
    root = _root(corpus)
    in_folders = layout == "articles" and root.is_dir() and level_folders.matches(root)
    if levels and not in_folders:
        raise InputError(f"--levels is for a corpus with a folder for each level, and {corpus} is not read as one")
    if in_folders:
        articles = level_folders.read(root, levels)
    elif layout == "articles":
        articles = records.read(root)
    else:
        articles = {"newsela": newsela.read, "onestop": onestop.read}[layout](root) if root.is_dir() else []
    if not articles:
        raise _nothing_usable(corpus)
    return articles


def _root(corpus: Path) -> Path:
    """Unpacking an archive often leaves the corpus one folder down."""
    if not corpus.exists():
        raise InputError(f"{corpus}: no such file or folder")
    inside = [path for path in entries(corpus) if not path.name.startswith((".", "__"))] if corpus.is_dir() else []
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else corpus


def _nothing_usable(corpus: Path) -> InputError:
    known = "".join(f"\n  {name}: {description}" for name, description in LAYOUTS.items())
    return InputError(f"{corpus} holds no article at two reading levels. The layouts understood are:{known}")
