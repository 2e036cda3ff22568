"""A piece of a document: the sentences in it, and how to put it together again around new ones."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from hf_s4.simplifier.blocks import Line, Paragraph, read_blocks, split_line
from hf_s4.simplifier.markup import Markup, find_markup, hide
from hf_s4.simplifier.sentence import Sentence
from hf_s4.simplifier.wrapping import soft_breaks, wrap
from hf_s4.text.sentences import sentence_spans

IN_QUOTATION = "left as it is: part of a quotation"
_LONGEST_TITLE = 14  # words
_FULL_STOP = re.compile(r"""[.!?…]["'”’)\]]*\s*$""")
# A quotation that runs on into the next paragraph is not closed in this one.
_QUOTATION = re.compile(
    r"""“[^“”"]{0,3000}+[”"] | (?<![^\s(\[—–])"(?=\S)[^"“”]{0,3000}+(?:”|(?<=\S)") | «[^«»]{0,3000}+»
      | (?<![^\s(\[—–])['‘](?=[A-Z])(?:[^'‘’]|(?<=\w)['’](?=\w)){0,3000}+(?<=[.,!?])['’]
      | (?:“|(?<![^\s(\[—–])"(?=\w))[^"“”\n]*+""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Passage:
    """Lines that wrap into one another, or text that is not prose and has no sentences."""

    source: str
    lines: list[Line] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)

    def render(self, texts: Sequence[str | None]) -> str:
        """The passage with each sentence replaced by its new text. With None for all, it is `source` exactly."""
        if all(text is None for text in texts):
            return self.source
        body = "\n".join(line.body for line in self.lines)
        parts, at = [], 0
        for sentence, text in zip(self.sentences, texts, strict=True):
            parts += [body[at : sentence.start].replace("\n", " "), sentence.unchanged() if text is None else text]
            at = sentence.end
        return wrap("".join(parts) + body[at:].replace("\n", " "), self.lines)


def document_passages(lines: Iterable[str], *, plain: bool = False) -> Iterator[Passage]:
    """The passages of plain text or Markdown. Their sources join to give the document."""
    for block in read_blocks(lines, plain=plain):
        if isinstance(block, Paragraph):
            yield from _paragraph_passages(block)
        elif block:
            yield Passage(block)


def line_passages(lines: Iterable[str]) -> Iterator[Passage]:
    """A passage for each line, holding exactly one sentence, even if that is empty."""
    for source in lines:
        line = split_line(source)
        yield Passage(source, [line], [Sentence.cut(line.body, 0, len(line.body), find_markup(line.body))])


def _paragraph_passages(paragraph: Paragraph) -> Iterator[Passage]:
    lines = paragraph.lines
    text = "\n".join(line.body for line in lines)
    starts = [0, *accumulate(len(line.body) + 1 for line in lines)]
    markup = find_markup(text, paragraph.labels)
    hidden = hide(text, markup)
    runs = _runs(lines, starts, hidden, markup)
    # From here on, a line end stands only where one passage gives way to the next.
    hidden = "\n".join(hidden[starts[first] : starts[last] - 1].replace("\n", " ") for first, last in runs)
    quotations = [found.span() for found in _QUOTATION.finditer(hidden)]
    for first, last in runs:
        offset, end = starts[first], starts[last] - 1
        source = "".join(map("".join, lines[first:last]))
        is_followed = last < len(lines) or not paragraph.is_last
        if is_followed and last == first + 1 and _is_title(lines[first].prefix, hidden[offset:end]):
            yield Passage(source)
            continue
        body, sentences = text[offset:end], []
        for start, stop in sentence_spans(hidden[offset:end]):
            inside = markup[bisect_left(markup, (offset + start,)) : bisect_left(markup, (offset + stop,))]
            shifted = [Markup(piece.start - offset, piece.end - offset, piece.is_mark) for piece in inside]
            sentence = Sentence.cut(body, start, stop, shifted)
            earlier = bisect_left(quotations, (offset + start,))
            if earlier and quotations[earlier - 1][1] > offset + start:
                sentence = replace(sentence, is_wanted=False, notice=IN_QUOTATION)
            sentences.append(sentence)
        yield Passage(source, lines[first:last], sentences)


def _runs(lines: list[Line], starts: list[int], hidden: str, markup: list[Markup]) -> list[tuple[int, int]]:
    """The ranges of lines that wrap into one another."""
    if len(lines) == 1:
        return [(0, 1)]
    ends = [
        end for _, end in sentence_spans(hidden.replace("\n", " ")) if _FULL_STOP.search(hidden[max(end - 6, 0) : end])
    ]
    rows = ((bisect_right(starts, end) - 1, end) for end in ends)
    soft = soft_breaks(lines, {row for row, end in rows if not hidden[end : starts[row + 1] - 1].strip()})
    for piece in markup:  # markup that holds a line end binds its lines
        for row in range(bisect_right(starts, piece.start) - 1, bisect_right(starts, piece.end - 1) - 1):
            soft[row] = True
    cuts = [0, *(row + 1 for row, wraps in enumerate(soft) if not wraps), len(lines)]
    return list(pairwise(cuts))


def _is_title(prefix: str, text: str) -> bool:
    """Plain text marks a heading only by leaving it short and without a full stop."""
    words = text.split()
    unfinished = not _FULL_STOP.search(text[-20:]) and not text.rstrip().endswith((":", ";", ","))
    return unfinished and len(words) <= _LONGEST_TITLE and not prefix.strip()
