"""The inline Markdown, HTML and template syntax in a paragraph: text that must survive a rewrite."""

import re
from collections.abc import Collection
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference

ADDRESS = re.compile(
    r"""(?:\b[A-Za-z]{2,10}://|\bwww\.)[^\s<>"“”`]*[^\s<>"“”`'’.,;:!?)\]*_]
      | (?<![\w.+-])[^\W_][\w.+-]{0,63}@[\w-]+(?:\.[\w-]*[^\W_])+""",
    re.VERBOSE,
)
_LABEL = r"\[(?:[^][\\`]|\\.|`[^`]{0,200}`|\[[^][]{0,300}\]){0,1000}+\]"
_TARGET = r"""\((?:"[^"]{0,300}"(?=\s*\))|<[^<>]{0,2000}>|[^()\\]|\\.|\([^()]{0,300}\))*+\)"""
_INLINE = re.compile(
    rf"""(?P<mark>\[\^[^]\s]{{1,50}}\] | <!--.{{0,5000}}?--> | <br\s*/?> | \\$)
      | \\[!-/:-@[-`{{-~] | \ue000\d+\ue001 | [\ue000\ue001]
      | (?<!`)(?P<ticks>`++).{{1,5000}}?(?<!`)(?P=ticks)(?!`)
      | !?\[\[[^][]{{1,300}}\]\] | !?{_LABEL}(?:{_TARGET}|(?<!\d\])\[[^][]{{0,200}}\])
      | (?P<shortcut>!?\[(?P<label>[^][]{{1,200}})\])
      | <(?P<tag>[A-Za-z][\w-]*+)(?:\s[^<>]{{0,2000}})?>.{{0,2000}}?</(?P=tag)>
      | </?[A-Za-z][^<>]{{0,2000}}> | &(?:[A-Za-z]\w{{1,30}}|\#\w{{1,8}});
      | \$\$.{{1,2000}}?\$\$ | (?<!\w)\$[^\s\d$][^$]{{0,200}}(?<!\s)\$(?!\d)
      | \{{\{{.{{0,500}}?\}}\}} | \{{%.{{0,500}}?%\}} | \$\{{[^}}]{{1,200}}\}} | \{{[\#.:][^}}]{{1,200}}\}}
      | (?P<address>{ADDRESS.pattern})
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_EMPHASIS = re.compile(
    r"""(?P<open>(?<!\*)\*{1,3}+|(?<!\w)_{1,3}+|~~)(?=\S)
        (?P<inside>(?:[^*_~]++|[*_~]){1,80}?)(?<=[^\s*_])[*_]{0,2}?(?P<close>(?P=open))(?![*_])(?!(?<=_)\w)""",
    re.VERBOSE | re.DOTALL,
)
_MAYBE_MARKUP = re.compile(r"[\\`\[<&${*_~\ue000\ue001]")
_SENTENCE_END = re.compile(r"""[.!?]["'”’)]*$""")
_UNREAD = re.compile(rf"(?<=\]){_TARGET}|`[^`]*`|</?[A-Za-z][^<>]*>|\[\^\w+\]|{ADDRESS.pattern}", re.VERBOSE)


class Markup(NamedTuple):
    """A stretch of markup. Most stand for a word; a mark (a footnote, one end of a long emphasis) for nothing."""

    start: int
    end: int
    is_mark: bool


def find_markup(text: str, labels: Collection[str] = ()) -> list[Markup]:
    """All markup, in order and not overlapping. `[text]` counts only if it is among the defined `labels`.

    A bare address is not markup: the model keeps those itself.
    """
    if not _MAYBE_MARKUP.search(text):
        return []
    found, addresses, at = [], [], 0
    while match := _INLINE.search(text, at):
        at = match.end()
        if match["shortcut"] and normalizeReference(match["label"]) not in labels:
            at = match.start("label")
        elif match["address"]:
            addresses.append(Markup(*match.span(), is_mark=False))
        else:
            found.append(Markup(*match.span(), is_mark=bool(match["mark"])))
    hidden = hide(text, sorted(found + addresses))
    return _merged(text, sorted(found + _emphasis(hidden, 0, len(hidden)), key=lambda it: (it.start, -it.end)))


def hide(text: str, markup: list[Markup]) -> str:
    """The text at the same length, with a plain word or spaces in place of its markup."""
    parts, at = [], 0
    for start, end, is_mark in markup:
        parts += [text[at:start], " " * (end - start) if is_mark else "X".ljust(end - start, "x")]
        at = end
    return "".join(parts) + text[at:]


def readable(text: str) -> str:
    """The text without what nobody reads aloud: code, tags, addresses and link targets."""
    return _UNREAD.sub("", text)


def _emphasis(text: str, start: int, end: int) -> list[Markup]:
    """An emphasised phrase is kept whole. Emphasised sentences are prose between two marks."""
    found = []
    for match in _EMPHASIS.finditer(text, start, end):
        inside = match["inside"]
        if inside.count(" ") >= 5 and _SENTENCE_END.search(inside):
            marks = [Markup(*match.span("open"), True), Markup(match.end("inside"), match.end(), True)]
            found += marks + _emphasis(text, *match.span("inside"))
        else:
            # A run-in heading, "**Note:**" or "**Fees.**", is no part of the sentence after it.
            ends_heading = inside.endswith((":", ".", "?", "!")) or text.startswith(":", match.end())
            is_heading = ends_heading and text[max(match.start() - 1, 0) : match.start()] in ("", "\n")
            found.append(
                Markup(match.start(), match.end() + text.startswith(":", match.end()) * is_heading, is_heading)
            )
    return found


def _merged(text: str, markup: list[Markup]) -> list[Markup]:
    """Nested markup gives way to what holds it, and markup in the middle of a word takes the whole word."""
    merged: list[Markup] = []
    for start, end, is_mark in markup:
        done = merged[-1].end if merged else 0
        if end <= done:
            continue
        while not is_mark and start > done and text[start - 1].isalnum():
            start -= 1
        while not is_mark and end < len(text) and text[end].isalnum():
            end += 1
        if merged and (start < done or (start == done and is_mark == merged[-1].is_mark)):
            start, is_mark = merged.pop().start, is_mark and start == done
        merged.append(Markup(start, end, is_mark))
    return merged
