"""Where sentences begin and end, in ordinary, lower-cased or Treebank-spaced English."""

import re
from collections.abc import Iterator

from hf_s4.text.abbreviations import BEFORE_NUMBER, EITHER, LEADING, OPENERS

_PARAGRAPH = re.compile(r"\S(?:[^\n]++|\n(?![^\S\n]*+\n))*+")
_END = re.compile(
    r"""(?P<stop>[.!?…。！？](?:[.!?…]|[ ]\.(?=[ ]|$))*+)
        (?P<closers>(?:
            \[\d{1,3}\] | \[\^\w{1,20}\]                               # a footnote mark
          | ["'”’»)\]*_](?!\w) | [ ](?:''|[”)\]]|-[Rr][RrSs][Bb]-|["'](?=\s))(?:[ ]\.(?=\s))?
        )*+)
        (?P<gap>\s*+)""",
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?<![\w.°'’&/])[\w.°'’&/]*+\Z")
_WORD_AFTER = re.compile(
    r"(?P<marks>(?:[^\w,;:)\]]|_|-[Ll][RrSs][Bb]-){0,12}?)(?P<word>(?![LR][RS]B-|[lr][rs]b-)[^\W_]+)"
)
_INITIALS = re.compile(r"[^\W\d_]|(?:[^\W\d_]{1,3}\.)+(?:[^\W\d_]|[A-Z][a-z]{1,3})")
_LIST_NUMBER = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|[IVX]{2,4})\Z")
_SPEAKER = re.compile(r"(?:[A-Z][\w.]*\s){1,3}(?:said|asked|cried|shouted|replied|exclaimed|says|asks)\s?[.,]")
_SUBJECTS = ("he", "she", "it", "they", "we", "there", "this", "however")
_SHOUTED_NAMES = ("yahoo", "jeopardy", "wham", "panic")
_BRACKETED = re.compile(r"\([^()]{1,200}\)|\[[^][]{1,200}\]|-LRB-.{1,200}?-RRB-|-lrb-.{1,200}?-rrb-")
_TITLE = re.compile(r"""(?:(?<!\S)"(?=\S)|“|``\s)[^"“”`]{1,50}?[^\s.!?,"“”`](?:"(?!\w)|”|\s'')""")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence, without the white space around it.

    A blank line always ends a sentence and a single line end never does. A long quotation is split like other text.
    """
    return [
        (found.start() + start, found.start() + end)
        for found in _PARAGRAPH.finditer(text)
        for start, end in _paragraph_spans(found.group().rstrip())
    ]


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, each exactly as it stands there."""
    return [text[start:end] for start, end in sentence_spans(text)]


def _paragraph_spans(text: str) -> Iterator[tuple[int, int]]:
    start, cased = 0, not text.islower()
    for end in _END.finditer(text):
        if end.end() < len(text) and _is_end(text, start, end, cased) and not _enclosed(text, start, end):
            yield start, end.start("gap")
            start = end.end()
    yield start, len(text)


def _is_end(text: str, start: int, end: re.Match[str], cased: bool) -> bool:
    """Whether this punctuation ends the sentence that began at `start`."""
    stop, at = end["stop"], end.start()
    if stop in "。！？":
        return True
    following = _WORD_AFTER.match(text, end.end())
    if following is None or at == start:
        return False
    after = following["word"]
    before = found.group() if (found := _WORD_BEFORE.search(text, max(start, at - 30), at)) else "word"
    word = before.lower()
    capital = not cased or not (after.islower() and after[0].isalpha())
    is_initial = len(after) == 1 and text.startswith(".", following.end())
    opener = (after.istitle() or not cased) and after.lower() in OPENERS and not is_initial
    if not end["gap"]:  # a space was lost: "It rained.We left."
        plain = len(word) > 2 and word.isalpha() and word not in LEADING and not following["marks"]
        return stop == "." and plain and opener and text.startswith((" ", ", "), following.end())
    if stop[-1] in "!?":
        if end["closers"] and (_SPEAKER.match(text, end.end()) or following["marks"].startswith("(")):
            return False
        return opener if word in _SHOUTED_NAMES or (end["closers"] and not cased) else capital
    if stop.count(".") > 2 or "…" in stop:
        return opener and cased
    if text[at - 1] == " " or " " in stop:  # a tokeniser has already told this dot from an abbreviation's
        return opener or not text.endswith((" St ", " Mr ", " Dr "), 0, at)
    if word in LEADING or _LIST_NUMBER.match(text, start, at):
        return False
    if word in BEFORE_NUMBER and any(map(str.isdigit, after)):
        return False
    if word in EITHER or _INITIALS.fullmatch(before) or (word == "etc" and not cased):
        return opener if cased else after in _SUBJECTS
    return capital and not (word == "etc" and following["marks"].startswith("("))


def _enclosed(text: str, start: int, end: re.Match[str]) -> bool:
    """Whether the place is inside brackets or a short quoted title that opened in the middle of the sentence."""
    at = end.start("gap")
    return any(
        start < found.start() < at < found.end()
        for pattern in (_BRACKETED, _TITLE)
        for found in pattern.finditer(text, max(start, at - 200), at + 200)
    )
