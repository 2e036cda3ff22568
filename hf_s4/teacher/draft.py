"""A rewrite under way, and how it becomes text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from spacy.tokens import Token

from .syntax import Parse, word_set

# A source token by its index, or a new word.
Piece = int | str

CLOSED_CLASS = word_set(
    """a an the this these that it they he she we you there then also but so and is was are were has have had in on at
    of to for by with from during after before since until because as when while his her its their our my your some
    many most both each one between under over through throughout within"""
)
_SEPARATORS = (",", ";", ":", "–", "—", "-", "--")
_VOWEL_SOUND = re.compile(
    r"(?!uni[^nmd]|us[aeu]|ut[eio]|ur[aeio]|ubi|unan|uk|uga|eu|ew|one\b|once)[aeiou]|hour|hon[eo]|heir|8|1[18](?:\d\d)?(?!\d)"
)


@dataclass
class Clause:
    """One sentence of the rewrite, without its full stop.

    `subject` is set when the verb's subject is not its subject in the parse: the words that stand for it.
    """

    pieces: list[Piece]
    verb: Token
    subject: list[Piece] | None = None
    tokens: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.tokens = [piece for piece in self.pieces if isinstance(piece, int)]

    def before(self, at: int) -> list[Piece]:
        return self.pieces[: self.pieces.index(at)]

    def after(self, at: int) -> list[Piece]:
        return self.pieces[self.pieces.index(at) + 1 :]

    def within(self, span: range) -> list[Piece]:
        return [at for at in self.tokens if at in span]


def spelling(parse: Parse, piece: Piece) -> str:
    return piece if isinstance(piece, str) else parse.lower[piece]


def stripped(parse: Parse, pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces without commas and dashes at either end."""
    kept = list(pieces)
    while kept and spelling(parse, kept[0]) in _SEPARATORS:
        del kept[0]
    while kept and spelling(parse, kept[-1]) in _SEPARATORS:
        del kept[-1]
    return kept


def length(parse: Parse, pieces: Iterable[Piece]) -> int:
    return sum(spelling(parse, piece)[0].isalnum() for piece in pieces)


def _article(word: str) -> str:
    if word[:2].isupper() or (len(word) == 1 and word.isupper()):
        return "an" if word[0] in "AEIO" or (word[0] in "FHLMNRSX" and len(word) <= 3) else "a"
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def _spaced(parse: Parse, left: Piece, right: Piece, text: str) -> bool:
    if isinstance(left, int) and isinstance(right, int) and right == left + 1:
        return bool(parse.tokens[left].whitespace_)
    if text in (",", ".", ";", ":", "?", "!", ")", "]", "'s", "’s"):
        return False
    return spelling(parse, left) not in ("(", "[", "“")


def render(parse: Parse, pieces: list[Piece], swaps: Mapping[range, str]) -> str:
    """The sentence as text. A swap, keyed by its tokens, applies where all of them were kept side by side."""
    starts = {span.start: span for span in swaps}
    parts: list[tuple[Piece, Piece, str, bool]] = []  # first piece, last piece, text, whether it is the source's
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        span = starts.get(piece) if isinstance(piece, int) else None
        if span is not None and pieces[at : at + len(span)] == list(span):
            parts.append((piece, span[-1], swaps[span], False))
            at += len(span)
        else:
            parts.append((piece, piece, piece if isinstance(piece, str) else parse.tokens[piece].text, True))
            at += 1
    parts = [part for part in parts if part[2]]
    out = ""
    for at, (first, last, text, as_given) in enumerate(parts):
        if text.lower() in ("a", "an") and at + 1 < len(parts) and (text.islower() or first == 0):
            following, _, next_text, next_as_given = parts[at + 1]
            if not (as_given and next_as_given and isinstance(last, int) and following == last + 1):
                text = text[0] + _article(next_text)[1:]
        if at == 0 and (first != 0 or parse.text[0].isupper()) and text.split()[0].islower():
            text = text[0].upper() + text[1:]
        elif at and first == 0 and (not as_given or text.lower() in CLOSED_CLASS):
            text = text[0].lower() + text[1:]
        if text == "." and out.endswith("."):
            continue
        out += " " + text if at and _spaced(parse, parts[at - 1][1], first, text) else text
    return out
