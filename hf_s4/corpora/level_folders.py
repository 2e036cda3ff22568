"""One folder for each reading level, with an article under the same file name in each."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from hf_s4.corpora.articles import Article, entries, gather, is_document, read_or_skip, skip
from hf_s4.errors import InputError
from hf_s4.text.sentences import split_sentences
from hf_s4.text.words import words

_SUFFIXES = (".txt", ".text", ".md")
_RANKS = {
    name: rank
    for rank, names in enumerate(
        (
            "original orig source src complex normal standard expert hard difficult advanced adv",
            "intermediate int medium middle",
            "simple simplified plain easy basic beginner elementary ele target tgt",
        )
    )
    for name in names.split()
}

Files = dict[str, Path]  # by article name


def matches(root: Path) -> bool:
    return len(_level_folders(root)) > 1


def read(root: Path, levels: Sequence[str] = ()) -> list[Article]:
    """`levels` names the folders, the hardest first. Without it, their names or else their text decide the order."""
    folders = _level_folders(root)
    if unknown := [level for level in levels if level not in folders]:
        raise InputError(f"{root} has no level folder {unknown[0]!r}; it has {', '.join(folders) or 'none'}")
    for path in entries(root):
        if path.name not in folders:
            skip(path, "it is not a folder of articles that another level also has")
    texts = {level: read_folder(root / level) for level in levels or folders}
    order = list(levels) or _hardest_first(texts)
    return [
        article
        for name in sorted({name for found in texts.values() for name in found})
        for article in gather(name, {level: found[name] for level, found in texts.items() if name in found}, order)
    ]


def read_folder(folder: Path) -> dict[str, str | None]:
    """One level's texts by article name. Whatever else the folder holds is reported."""
    files = article_files(folder)
    for path in sorted(set(entries(folder)) - set(files.values())):
        skip(path, "it is not an article of this level")
    return {name: read_or_skip(path) for name, path in files.items()}


def article_files(folder: Path) -> Files:
    """`Adv-Txt/Owls-adv.txt` and `easy/Owls.txt` are both the article `Owls`."""
    tags = "|".join(map(re.escape, [folder.name, folder.name.split("-")[0]]))
    paths = [path for path in entries(folder) if is_document(path, _SUFFIXES)]
    names = [re.sub(rf"(?i)[-_. ](?:{tags})$", "", path.stem) for path in paths]
    # In a folder named 1, `story-1` keeps its name unless most of its neighbours end that way too.
    if 2 * sum(name != path.stem for name, path in zip(names, paths, strict=True)) <= len(paths):
        names = [path.stem for path in paths]
    return {unicodedata.normalize("NFC", name): path for name, path in zip(names, paths, strict=True)}


def _level_folders(root: Path) -> list[str]:
    names = {path.name: set(article_files(path)) for path in entries(root) if path.is_dir() and path.name[0] != "."}
    copies = Counter(name for found in names.values() for name in found)
    return [level for level, found in names.items() if any(copies[name] > 1 for name in found)]


def _hardest_first(texts: Mapping[str, Mapping[str, str | None]]) -> list[str]:
    ranks = {level: _RANKS.get(re.split(r"[-_. ]", level.lower())[0], -1) for level in texts}
    if -1 not in ranks.values() and len(set(ranks.values())) == len(ranks):
        return sorted(texts, key=ranks.__getitem__)

    def letters_per_sentence(level: str) -> float:
        sample = [text for text in texts[level].values() if text][:200]
        sentences = [sentence for text in sample for sentence in split_sentences(text)]
        return sum(len(word) for sentence in sentences for word in words(sentence)) / max(1, len(sentences))

    # Publishers number their levels in both directions, so a number in the name says nothing.
    order = sorted(texts, key=letters_per_sentence, reverse=True)
    logging.getLogger(__name__).warning(
        "Going by sentence length, the levels from hardest to simplest are %s; --levels sets another order",
        ", ".join(order),
    )
    return order
