"""Simpler wordings that the tokenizer offers to the model, which takes or leaves each one in context."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .facts import kind_of
from .words import fold, quoted, split_words

# The use that the hard phrase must have for a substitute to fit. Verbs are named by their Penn Treebank tags;
# "+obj" needs a direct object or the passive, "-obj" needs neither. "clause" is the finite verb that stands for a
# participle once its clause is a sentence. The order is part of the checkpoint format: only append.
KINDS = (
    "any",
    "noun",
    "adjective",
    "adverb",
    "preposition",
    "conjunction",
    "clause-past",
    "clause-present",
    *(f"{tag}{use}" for tag in ("VB", "VBZ", "VBD", "VBN", "VBG") for use in ("", "+obj", "-obj")),
)
MAX_OPTIONS = 3
_NAMING = ("noun", "adjective")


class Substitute(NamedTuple):
    """`hard` may become `simple` when used as `kind`, unless a listed word stands just before or after it.

    In those lists "^" and "$" are the sentence's ends, and in `not_before` "#" is any number.
    """

    hard: str
    simple: str
    kind: str
    not_after: tuple[str, ...] = ()
    not_before: tuple[str, ...] = ()


class Offer(NamedTuple):
    """Words `start` to `end` (exclusive) of a sentence, and what may stand for them."""

    start: int
    end: int
    options: tuple[Substitute, ...]


class Substitutes:
    """A table of substitutes, looked up by the longest phrase."""

    def __init__(self, entries: Iterable[Substitute] = ()) -> None:
        self.entries = list(entries)
        self._by_phrase: dict[tuple[str, ...], list[Substitute]] = {}
        self._longest: dict[str, int] = {}
        for entry in self.entries:
            if entry.kind not in KINDS:
                raise ValueError(f"the substitute for {entry.hard!r} has the unknown kind {entry.kind!r}")
            if not (entry.hard.strip() and entry.simple.strip()):
                raise ValueError(f"the substitute {entry.hard!r} -> {entry.simple!r} has an empty side")
            phrase = tuple(fold(word.text) for word in split_words(entry.hard))
            self._by_phrase.setdefault(phrase, []).append(entry)
            self._longest[phrase[0]] = max(self._longest.get(phrase[0], 0), len(phrase))

    @classmethod
    def from_records(cls, records: Iterable[Mapping[str, Any]]) -> "Substitutes":
        """From JSON objects with the fields of `Substitute`."""
        return cls(
            Substitute(
                record["hard"],
                record["simple"],
                record.get("kind", "any"),
                tuple(record.get("not_after", ())),
                tuple(record.get("not_before", ())),
            )
            for record in records
        )

    def offers(self, words: list[str]) -> list[Offer]:
        """The offers for one sentence, in order. Names and quotations get none.

        An entry whose two sides are equal shields a fixed phrase ("primary school") from shorter entries.
        """
        folded = [fold(word) for word in words]
        in_quotes = quoted(words)
        opens_with_name = len(words) > 1 and (words[1] == "," or words[1][0].isupper()) and words[1] != "I"
        found = []
        start = 0
        while start < len(words):
            end = min(len(words), start + self._longest.get(folded[start], 0))
            while end > start and tuple(folded[start:end]) not in self._by_phrase:
                end -= 1
            if end == start:
                start += 1
                continue
            before, after = folded[start - 1] if start else "^", folded[end] if end < len(words) else "$"
            following = {after, "#"} if kind_of(after, may_be_name=False) == "number" else {after}
            options = tuple(
                entry
                for entry in self._by_phrase[tuple(folded[start:end])]
                if entry.simple != entry.hard
                and before not in entry.not_after
                and following.isdisjoint(entry.not_before)
            )
            if options:  # "hypertension, or high blood pressure" explains itself
                rest = f" {' '.join(folded[:start])} | {' '.join(folded[end:])} "
                options = tuple(e for e in options if e.kind not in _NAMING or f" {e.simple} " not in rest)
            phrase = "".join(words[start:end])
            named = phrase != phrase.lower() if start else phrase[1:] != phrase[1:].lower()
            if start == 0 and opens_with_name:
                options = tuple(entry for entry in options if entry.kind not in _NAMING)
            if options and not named and not in_quotes[start]:
                found.append(Offer(start, end, options[:MAX_OPTIONS]))
            start = end
        return found
