"""Sentence pairs with word links: read from a file, or found by `diff`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hf_s4.errors import InputError
from hf_s4.model.links import diff_links
from hf_s4.model.words import fold, split_words
from hf_s4.text.tables import read_table

# MultiMWA's columns, in its order.
_COLUMNS = {
    "id": [],
    "complex": ["source", "original"],
    "complex tags": [],
    "simple": ["target", "simplified"],
    "simple tags": [],
    "first flag": [],
    "second flag": [],
    "links": ["sure links", "alignment", "alignments"],
    "possible links": [],
}
_NEEDED = ("complex", "simple", "links")
_LINK = re.compile(r"(\d{1,6})-(\d{1,6})")
MAX_WORDS = 1000


class LinkedPair(NamedTuple):
    source: list[str]
    target: list[str]
    links: list[list[int]]  # for each target word, the positions of its source words


def read_links(path: str | Path) -> list[LinkedPair]:
    """A MultiMWA file, or a table headed `complex`, `simple` and `links`.

    Words are separated by spaces. The link `3-5` joins source word 3 to target word 5, counting from 0.
    """
    pairs = []
    for row in read_table(path, _COLUMNS, optional=_COLUMNS.keys() - _NEEDED, headerless=True):
        where = f"{path}, line {row.line}"
        source, target, written = (row.cells.get(name, "").split() for name in _NEEDED)
        if not (0 < len(source) <= MAX_WORDS and 0 < len(target) <= MAX_WORDS):
            raise InputError(f"{where}: each sentence must have 1 to {MAX_WORDS:,} words")
        links: list[set[int]] = [set() for _ in target]
        for link in written:
            found = _LINK.fullmatch(link)
            if not found or int(found[1]) >= len(source) or int(found[2]) >= len(target):
                raise InputError(
                    f"{where}: {link[:20]!r} is not a link from one of the {len(source)} source words "
                    f"to one of the {len(target)} target words, such as 0-0"
                )
            links[int(found[2])].add(int(found[1]))
        pairs.append(LinkedPair(source, target, [sorted(positions) for positions in links]))
    if not any(any(pair.links) for pair in pairs):
        raise InputError(f"{path} holds no word links")
    return pairs


def automatic_links(pairs: Iterable[tuple[str, str]]) -> list[LinkedPair]:
    """The paper's `diff` links for (complex, simple) texts, and also each lone word that replaces a lone word.

    `diff` alone links only equal words, which would leave no change to count.
    """
    linked = []
    for texts in pairs:
        source, target = ([word.text for word in split_words(text)] for text in texts)
        same = diff_links([fold(word) for word in source], [fold(word) for word in target])
        links = [[position] if position >= 0 else [] for position in same]
        for at in range(1, len(target) - 1):
            if same[at] < 0 <= same[at - 1] and same[at + 1] == same[at - 1] + 2:
                links[at] = [same[at - 1] + 1]
        linked.append(LinkedPair(source, target, links))
    return linked
