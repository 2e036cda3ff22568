"""Sources, systems' outputs and references, checked and lined up, from lists or streamed from files."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from hf_s4.errors import InputError
from hf_s4.scoring.checks import References, as_references, as_texts, check_counts, check_text, reference_count
from hf_s4.text.files import iter_lines, read_lines

# The rows that every comparison adds.
UNCHANGED, HUMAN = "unchanged input", "references"


class Line(NamedTuple):
    number: int  # from 1
    source: str
    outputs: Sequence[str]  # one for each system
    references: Sequence[str]


@dataclass(frozen=True)
class Corpus:
    """`lines()` yields `size` lines, afresh on each call."""

    systems: list[str]
    size: int
    reference_count: str
    lines: Callable[[], Iterator[Line]]


def corpus_of_lists(
    sources: Iterable[str], systems: Mapping[str, Iterable[str]], references: References | None
) -> Corpus:
    if not isinstance(systems, Mapping) or not systems:
        raise InputError("systems must map at least one name to that system's list of predictions")
    if UNCHANGED in systems or HUMAN in systems:
        raise InputError(f"rows named {UNCHANGED!r} and {HUMAN!r} are added anyway: give your systems other names")
    texts = as_texts(sources, "sources")
    outputs = {f"system {name!r}": as_texts(output, f"system {name!r}") for name, output in systems.items()}
    groups = [[] for _ in texts] if references is None else as_references(references)
    check_counts({"sources": len(texts), **{name: len(o) for name, o in outputs.items()}, "references": len(groups)})

    def lines() -> Iterator[Line]:
        return map(Line, range(1, len(texts) + 1), texts, zip(*outputs.values(), strict=True), groups)

    return Corpus(list(systems), len(texts), reference_count(groups), lines)


def corpus_of_files(sources: Path, systems: Mapping[str, Path], references: Sequence[Path]) -> Corpus:
    """Reads every file through once, so that a fault on the last line is reported before any scoring.

    A line that is blank in every file is skipped, and so are blank lines past the end of the others.
    """
    paths = [sources, *systems.values(), *references]
    first_reference = 1 + len(systems)
    # A pipe can be read only once.
    held = {path: read_lines(path) for path in dict.fromkeys(paths) if not path.is_file()}

    def read(path: Path) -> Iterable[str]:
        return held[path] if path in held else iter_lines(path)

    def lines() -> Iterator[Line]:
        for number, row in enumerate(zip_longest(*map(read, paths), fillvalue=""), 1):
            texts = [unicodedata.normalize("NFC", text) for text in row]
            if any(map(str.strip, texts)):
                for place, text in enumerate(texts):
                    check_text(text, str(paths[place]), number, blank_allowed=place < first_reference)
                yield Line(number, texts[0], texts[1:first_reference], texts[first_reference:])

    extents = {str(path): _extent(read(path)) for path in paths}
    for name, (count, last_text) in extents.items():
        if not count or (not last_text and name == str(sources)):
            raise InputError(f"{name} is empty: expected one sentence a line, from line 1")
    needed = max(last_text for _, last_text in extents.values())
    check_counts({name: min(count, needed) for name, (count, _) in extents.items()})
    return Corpus(list(systems), sum(1 for _ in lines()), str(len(references)), lines)


def _extent(lines: Iterable[str]) -> tuple[int, int]:
    """The number of lines, and the number of the last that is not blank."""
    count = last_text = 0
    for count, text in enumerate(lines, 1):
        if text.strip():
            last_text = count
    return count, last_text
