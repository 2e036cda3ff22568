"""The numbers, names and negations of a sentence."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from .words import fold, is_verbatim, word_set

NEGATIONS = frozenset(["not", "no", "never", "neither", "nor", "none", "nobody", "nothing", "nowhere", "cannot",
                       "without", "hardly", "scarcely"])  # fmt: skip
_NUMBER_WORDS = word_set(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
    hundreds thousands millions billions dozen dozens half twice third fourth fifth sixth seventh eighth ninth
    tenth"""
)


class Span(NamedTuple):
    """A fact, as words `start` to `end` (exclusive)."""

    kind: str
    start: int
    end: int


def kind_of(word: str, *, may_be_name: bool) -> str | None:
    folded = fold(word)
    if folded in NEGATIONS or folded.endswith("n't"):
        return "negation"
    if folded.isalpha():
        if may_be_name and folded != word and word != "I":
            return "name"
        return "number" if folded in _NUMBER_WORDS else None
    if is_verbatim(word):
        return None
    if any(character.isnumeric() for character in word) or folded.partition("-")[0] in _NUMBER_WORDS:
        return "number"
    return "name" if may_be_name and word.lower() != word and not folded.startswith("i'") else None


def find_facts(words: Sequence[str], opening_names: Collection[int] = ()) -> list[Span]:
    """A capital marks a name, except on a sentence's first word, which is one only if in `opening_names`."""
    spans: list[Span] = []
    opens = True
    for at, word in enumerate(words):
        kind = kind_of(word, may_be_name=not opens or at in opening_names or word[1:] != word[1:].lower())
        opens = word in (".", "!", "?") or (opens and not word[0].isalnum())
        if kind and kind != "negation" and spans and (spans[-1].kind, spans[-1].end) == (kind, at):
            spans[-1] = spans[-1]._replace(end=at + 1)
        elif kind:
            spans.append(Span(kind, at, at + 1))
    return spans
