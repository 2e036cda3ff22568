"""Two aligned documents side by side, for reading."""

import re
from collections.abc import Iterator, Sequence

from rich.box import HORIZONTALS
from rich.table import Table
from rich.text import Text

from hf_s4.alignment.links import Link
from hf_s4.text.words import words

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def side_by_side(complex_sentences: Sequence[str], simple_sentences: Sequence[str], links: Sequence[Link]) -> Table:
    """A row for each link, in the simple document's order. Sentences with no link are dimmed, on rows of their own."""
    linked = sum(len(link.complex) for link in links), sum(len(link.simple) for link in links)
    caption = (
        f"{len(links):,} link{'s' * (len(links) != 1)}: {linked[0]:,} of {len(complex_sentences):,} complex "
        f"and {linked[1]:,} of {len(simple_sentences):,} simple sentences"
    )
    table = Table(box=HORIZONTALS, show_lines=True, expand=True, caption=caption, pad_edge=False)
    table.add_column("Complex", ratio=1, overflow="fold")
    table.add_column("Score", justify="right", no_wrap=True)
    table.add_column("Simple", ratio=1, overflow="fold")
    for hard, easy, score in _rows(complex_sentences, simple_sentences, links):
        left, right = _cell(complex_sentences, hard), _cell(simple_sentences, easy)
        if score is None:
            table.add_row(left, "", right, style="dim")
        else:
            _mark_changes(left, right, "red")
            _mark_changes(right, left, "green")
            table.add_row(left, f"{score:.2f}", right)
    return table


def _rows(
    hard: Sequence[str], easy: Sequence[str], links: Sequence[Link]
) -> Iterator[tuple[list[int], list[int], float | None]]:
    """A run of unlinked sentences comes just before the link that follows it in its document."""
    used = {i for link in links for i in link.complex}, {j for link in links for j in link.simple}

    def unlinked_before(side: int, indices: Sequence[int]) -> list[int]:
        found = []
        for index in indices:
            while index and index - 1 not in used[side]:
                index -= 1
                found.append(index)
        return [index for index in sorted(found) if (hard, easy)[side][index].strip()]

    for link in [*links, None]:
        if left := unlinked_before(0, link.complex if link else [len(hard)]):
            yield left, [], None
        if right := unlinked_before(1, link.simple if link else [len(easy)]):
            yield [], right, None
        if link:
            yield link.complex, link.simple, link.score


def _cell(sentences: Sequence[str], indices: Sequence[int]) -> Text:
    lines = (Text.assemble((f"[{index}] ", "dim"), _CONTROL.sub(" ", sentences[index])) for index in indices)
    return Text("\n").join(lines)


def _mark_changes(text: Text, other: Text, style: str) -> None:
    """Colour the words that the other side lacks."""
    shared, at = set(words(other.plain.lower())), 0
    for word in words(text.plain):
        at = text.plain.index(word, at) + len(word)
        if word.lower() not in shared and text.plain[at : at + 1] != "]":
            text.stylize(style, at - len(word), at)
