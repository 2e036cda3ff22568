"""A document's paragraphs, whether it has one a line or is wrapped to a fixed width."""

import re
from collections.abc import Iterator

from hf_s4.text.sentences import split_sentences

_FINISHED = re.compile(r"[.!?…][\s\"”’')\]]*$")
_WIDEST_WRAP = 130  # characters
_FULL_LINE = 55  # characters; a shorter line before a capital letter is a heading or an item in a list


def is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line[-20:]))


def paragraphs(text: str) -> Iterator[str]:
    """A line is a paragraph, unless the text is wrapped and the next line carries on from it."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    wrapped = max(map(len, lines)) <= _WIDEST_WRAP
    held: list[str] = []
    for line in lines:
        if held and not (line and _carries_on(held[-1], line, wrapped)):
            yield " ".join(held)
            held = []
        if line:
            held.append(line)
    if held:
        yield " ".join(held)


def _carries_on(before: str, line: str, wrapped: bool) -> bool:
    if "#" in (before[0], line[0]):
        return False
    if is_finished(before):
        # The stop may only end an abbreviation, as in `Dr.`
        return wrapped and len(split_sentences(f"{before} {line}")) < sum(
            map(len, map(split_sentences, (before, line)))
        )
    return line[0].islower() or (wrapped and len(before) >= _FULL_LINE)
