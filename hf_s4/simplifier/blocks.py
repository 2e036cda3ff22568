"""Finding the paragraphs of plain text or Markdown, a few thousand lines at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hf_s4.errors import InputError

MAX_BLOCK_CHARACTERS = 50_000_000
_WINDOW_CHARACTERS = 200_000
_PARSER = MarkdownIt("commonmark").enable("table")

# What CommonMark takes for a paragraph's text, though a reader would not.
_MARKER = re.compile(r"(?:[•◦▪‣●·–]|\[[ xX]\]|\[\^[^]\s]+\]:|\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\)|:)[ \t]+")
_NOT_PROSE = re.compile(
    r"""[|+│┌├└].*[|+│┐┤┘]$ | .*\S(?:\t|[ ]\|[ ]).*(?:\t|[ ]\|[ ]) | .*[^\s.!?:"”)][ ]{3,}\S   # a row of a table
      | ::: | !!! | \?\?\?[ +] | \[![A-Z]+\] | \.\.[ ] | \$[ ][a-z.] | \{%.*%\}$               # a directive, a command
      | (?:import|export)[ ].*(?:[{=;]|from[ ]['"]) | [-=~^*_\#]{3,}$
    """,
    re.VERBOSE,
)
_PROSE_LINE = re.compile(r"""[ \t]*+(?:[^\W_]|[-–—.,;:!?'"‘’“”()%£€]|[ ](?![ ]{2}))*+\s*""")


class Line(NamedTuple):
    """A line of a paragraph, in three parts that join to give it back."""

    prefix: str  # indentation, quote marks, a list marker
    body: str
    suffix: str  # trailing spaces and the line end


@dataclass(frozen=True)
class Paragraph:
    """Consecutive lines of prose. `labels` are the link labels that the document is known to define."""

    lines: list[Line]
    labels: set[str]
    is_last: bool


def read_blocks(lines: Iterable[str], *, plain: bool = False) -> Iterator[str | Paragraph]:
    """A document's paragraphs, and as strings all that lies between them. `lines` keep their ends.

    In `plain` text, an indented block that reads like prose is a paragraph rather than code.
    """
    window: list[str] = []
    labels: set[str] = set()
    size, wanted, at_start = 0, _WINDOW_CHARACTERS, True
    for line in lines:
        if size >= wanted:
            tokens = _parse(window, labels, plain, at_start)
            if cut := _last_safe_cut(tokens, window):
                yield from _blocks(tokens, window[:cut], labels, at_end=False)
                window, at_start = window[cut:], False
                size = sum(map(len, window))
            if size > MAX_BLOCK_CHARACTERS:
                raise InputError(f"a block of the document passes the limit of {MAX_BLOCK_CHARACTERS:,} characters")
            wanted = min(max(_WINDOW_CHARACTERS, 2 * size), MAX_BLOCK_CHARACTERS + 1)
        window.append(line)
        size += len(line)
    yield from _blocks(_parse(window, labels, plain, at_start), window, labels, at_end=True)


def split_line(line: str) -> Line:
    """A line that has no markers: only white space is set apart."""
    body = line.strip()
    start = line.index(body) if body else 0
    return Line(line[:start], body, line[start + len(body) :])


def _parse(window: list[str], labels: set[str], plain: bool, at_start: bool) -> list[Token]:
    lines = [line.rstrip("\r\n") for line in window]
    if at_start:
        length = _front_matter_length(lines)
        lines[:length] = [""] * length
    tokens = _block_tokens(lines, labels)
    indented = [span for token in tokens if token.type == "code_block" and not token.level and (span := token.map)]
    if prose := [(start, end) for start, end in indented if _is_indented_prose(lines, start, end, plain)]:
        for start, end in prose:
            lines[start:end] = [line.lstrip() for line in lines[start:end]]
        tokens = _block_tokens(lines, labels)
    return tokens


def _block_tokens(lines: list[str], labels: set[str]) -> list[Token]:
    tokens: list[Token] = []
    found: dict[str, Any] = {}
    _PARSER.block.parse("\n".join(lines) + "\n", _PARSER, found, tokens)
    labels.update(found.get("references", ()))
    return tokens


def _front_matter_length(lines: list[str]) -> int:
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    closers = {"---": ("---", "..."), "+++": ("+++",)}.get(lines[start].rstrip() if lines else "", ())
    return next((at + 1 for at in range(start + 1, len(lines)) if lines[at].rstrip() in closers), 0) if closers else 0


def _is_indented_prose(lines: list[str], start: int, end: int, plain: bool) -> bool:
    first = lines[start].strip().lstrip("\"“‘'")
    if not (first[:1].isupper() and first.count(" ") >= 4 and all(map(_PROSE_LINE.fullmatch, lines[start:end]))):
        return False
    # Even in Markdown, one indented line whose sentence goes on at the margin is a paragraph's first line.
    return plain or (end == start + 1 and end < len(lines) and lines[end][:1].islower() and first[-1] not in ".!?")


def _last_safe_cut(tokens: list[Token], window: list[str]) -> int:
    """The last line from which the rest parses as it would in the whole document; 0 if there is none."""
    starts = [
        (token.map[0], token.type)
        for token in tokens
        if token.map and token.level == (token.type == "list_item_open")  # a top-level block, or an item of one
    ]
    start, kind = starts[-1] if starts else (len(window), "")
    if start or kind != "paragraph_open":
        return start
    # One paragraph fills the window: text with a sentence a line, say.
    ends = (at for at in range(len(window) - 1, 0, -1) if window[at - 1].rstrip().endswith((".", "!", "?")))
    return next((at for at in ends if window[at][:1].isalpha()), len(window))


def _blocks(tokens: list[Token], window: list[str], labels: set[str], at_end: bool) -> Iterator[str | Paragraph]:
    done = 0
    last = max((at for at, line in enumerate(window) if line.strip()), default=0) if at_end else len(window)
    for opening, token in pairwise(tokens):
        if opening.type != "paragraph_open" or not token.map or token.map[0] >= len(window):
            continue
        start, end = token.map
        contents = token.content.split("\n")
        if len(contents) != end - start:  # the parser dropped a line of exotic white space
            continue
        lines = [_line(raw, content.strip()) for raw, content in zip(window[start:end], contents, strict=False)]
        for is_prose, group in groupby(zip(lines, _prose_flags(lines), strict=True), key=lambda it: it[1]):
            members = [line for line, _ in group]
            if is_prose:
                yield "".join(window[done:start])
                done = start + len(members)
                yield Paragraph(members, labels, is_last=done > last)
            start += len(members)
    yield "".join(window[done:])


def _line(raw: str, content: str) -> Line:
    if marker := _MARKER.match(content):
        content = content[marker.end() :]
    end = len(raw.rstrip())
    return Line(raw[: end - len(content)], raw[end - len(content) : end], raw[end:])


def _prose_flags(lines: list[Line]) -> Iterator[bool]:
    in_formula = False
    for _, body, _ in lines:
        toggles = body.count("$$") % 2 == 1 or body in ("\\[", "\\]")
        yield bool(body) and not (in_formula or toggles or _NOT_PROSE.match(body[:500]))
        in_formula ^= toggles
