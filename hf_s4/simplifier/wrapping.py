"""Hard-wrapped text: which line ends only wrap, and wrapping changed text again."""

import itertools
import re
from collections.abc import Collection

from hf_s4.simplifier.blocks import Line
from hf_s4.simplifier.markup import find_markup, hide
from hf_s4.text.abbreviations import OPENERS

_NARROWEST, _WIDEST = 30, 130  # columns at which people wrap
_BLOCK_START = re.compile(
    r"""(?:[-+*•◦▪‣●·–:$]|\#{1,6}|\d{1,9}[.)]|\(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\)|[-=_*:|]+)(?:\s|$)
      | [>|] | ``` | ~~~ | \$\$ | ::: | !!! | <[A-Za-z/!?][\w-]*+(?![:@]) | \[[^]]*\]: | \[[ xX]\]""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r"(?:[,;(–—-]|\b(?:a|an|the|of|in|on|at|to|by|for|from|with|and|or|as|is|was|that))$")


def starts_block(text: str) -> bool:
    """Whether Markdown would take a line that begins so for a list item, a heading or the like."""
    return _BLOCK_START.match(text) is not None


def soft_breaks(lines: list[Line], sentence_ends: Collection[int]) -> list[bool]:
    """For each line but the last, whether its end only wraps. `sentence_ends`: the lines that end a sentence."""
    width = max(len(line.prefix + line.body) for line in lines)
    # Lines without any punctuation are a list of their own, unless they make up one list item.
    punctuated = bool(sentence_ends) or lines[-1].body.endswith((":", ";", ","))
    is_item = bool(lines[0].prefix.strip("> \t"))
    sentence_a_line = len(sentence_ends) > max(2, 0.6 * len(lines))
    inside, between = [], []
    for at, (line, following) in enumerate(itertools.pairwise(lines)):
        word = following.body.split()[0]
        length = len(line.prefix + line.body)
        full = length + 1 + len(word) > 0.8 * width and width <= _WIDEST
        goes_on = word[0].islower() or _GOES_ON.search(line.body[-6:]) is not None
        opens = word.istitle() and word.lower().rstrip(",") in OPENERS and word != "I"
        possible = not _is_forced(line, following, is_first=at == 0)
        overflows = full and length >= _NARROWEST and not opens and not sentence_a_line
        wraps = (goes_on or overflows) and (punctuated or (is_item and full))
        inside.append(possible and at not in sentence_ends and wraps)
        between.append(possible and at in sentence_ends and length + 1 + len(word) > width)
    # A full line that ends with its sentence is wrapped only if its neighbours are: it may be a sentence a line.
    wrapped = sum(inside) >= max(1, sum(between))
    return [within or (wrapped and after) for within, after in zip(inside, between, strict=True)]


def wrap(text: str, lines: list[Line]) -> str:
    """`text` laid out as `lines` were: same width, prefixes and line ends. A line end in `text` is kept."""
    if len(lines) == 1:
        return lines[0].prefix + text + lines[0].suffix
    width = max(len(line.prefix + line.body) for line in lines)
    indent, newline = lines[1].prefix, lines[0].suffix[len(lines[0].suffix.rstrip("\r\n")) :]
    hidden = hide(text, [piece._replace(is_mark=False) for piece in find_markup(text)])
    gaps = [
        gap
        for gap in re.finditer(r"(?<=[^ \\]) +(?=\S)", hidden)
        if not starts_block(text[gap.end() : gap.end() + 200])
    ]
    rows, at, space = [lines[0].prefix], 0, ""
    for end, following in [*(gap.span() for gap in gaps), (len(text), len(text))]:
        first, *others = text[at:end].split("\n")
        if space and len(rows[-1] + space + first) > width:
            rows.append(indent + first)
        else:
            rows[-1] += space + first
        rows += [indent + other for other in others]
        at, space = following, text[end:following]
    return newline.join(rows) + lines[-1].suffix


def _is_forced(line: Line, following: Line, is_first: bool) -> bool:
    """A Markdown hard break, a new list marker, or the indented first line of a new paragraph."""
    if line.suffix.startswith("  ") or line.body.endswith(("\\", "<br>", "<br/>", "<br />")):
        return True
    if following.prefix.strip("> \t"):
        return True
    indented = len(following.prefix.expandtabs(4)) > len(line.prefix.expandtabs(4)) + 1
    return indented and (not is_first or line.body.endswith((".", "!", "?", ":")))
