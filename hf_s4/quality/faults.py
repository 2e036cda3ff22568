"""Changes of fact that rules can name: a number, a name, a negation, a word turned into its opposite."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from hf_s4.quality.fluency import Reading
from hf_s4.quality.polarity import added_negation, lost_negation, opposites
from hf_s4.quality.quantities import new_numbers, values
from hf_s4.quality.tagger import OPEN
from hf_s4.quality.tokens import STOPS, stem

_SAME_PLACE = [
    {"america", "american", "us", "u.s.", "usa", "states"},
    {"britain", "british", "uk", "u.k.", "kingdom"},
    {"holland", "netherlands"},
    {"soviet", "ussr"},
]
_CONTEXT = 5
# Every place is compared with every other, which would take minutes on a long list of figures.
_MOST_SLOTS = 100


class _Unit(NamedTuple):
    """A token, or a run of tokens that is one name."""

    kind: str  # "name", "number" or ""
    words: tuple[str, ...]
    text: str


def find_faults(source: Reading, output: Reading) -> list[str]:
    """One plain sentence for each changed fact."""
    faults = [f"the number {output.tokens[at]} is not in the source" for at in new_numbers(source.words, output.words)]
    if added_negation(source, output):
        faults.append("a negation was added")
    if lost_negation(source, output):
        faults.append("a negation was lost")
    faults += [f'"{old}" became "{new}"' for old, new in opposites(source, output)]
    faults += [f"{new.text} stands where the source has {old.text}" for old, new in _misplaced(source, output)]
    return list(dict.fromkeys(faults))


def names(text: Reading) -> set[str]:
    """The lower-case forms of the capitalised words. The first word of a sentence must also be tagged as a name."""
    return {
        word
        for before, token, word, tag in zip([".", *text.words], text.tokens, text.words, text.tags, strict=False)
        if token[0].isupper() and tag in OPEN and (tag == "NNP" or before not in STOPS)
    }


def _units(text: Reading, known_names: set[str]) -> list[_Unit]:
    units = []
    for named, run in groupby(text.tokens, lambda token: token.lower() in known_names):
        for tokens in [list(run)] if named else [[token] for token in run]:
            kind = "name" if named else "number" if values(tokens[0].lower()) else ""
            units.append(_Unit(kind, tuple(token.lower() for token in tokens), " ".join(tokens)))
    return units


def _parts(name: tuple[str, ...]) -> list[str]:
    return [stem(part) for word in name for part in word.split("-")]


def _abbreviates(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    return short[0][0] == long[0][0] and len("".join(short).replace(".", "")) <= len(long) + (len(long) > 1)


def _same(first: _Unit, second: _Unit) -> bool:
    if first.kind == "number":
        return not set(values(first.words[0])).isdisjoint(values(second.words[0]))
    one, other = first.words, second.words
    return (
        not {word[:5] for word in _parts(one)}.isdisjoint(word[:5] for word in _parts(other))
        or _abbreviates(one, other)
        or _abbreviates(other, one)
        or any(place.intersection(one) and place.intersection(other) for place in _SAME_PLACE)
    )


def _misplaced(source: Reading, output: Reading) -> Iterator[tuple[_Unit, _Unit]]:
    """Names and numbers whose surroundings in the output are those of another one in the source."""
    known_names = names(source) | names(output)
    old, new = _units(source, known_names), _units(output, known_names)
    slots = [(unit, _context(old, at)) for at, unit in enumerate(old) if unit.kind]
    if max(len(slots), sum(bool(unit.kind) for unit in new)) > _MOST_SLOTS:
        return
    suspects = []
    for at, unit in enumerate(new):
        context = _context(new, at)
        if not unit.kind or {("and",), ("or",)} & {*context[0][:1], *context[1][:1]}:  # a list has no order
            continue
        own, best, rival, foreign = 0, 0, unit, True
        for other, around in slots:
            left, right = map(Prefix.similarity, context, around)
            if other.kind == unit.kind and _same(unit, other):
                own, foreign = max(own, left + right), False
            elif other.kind == unit.kind and left and right and left + right > best:
                best, rival = left + right, other
        if best >= own + 2 and not (foreign and unit.kind == "number"):
            doubled = new.count(unit) > old.count(unit) > 0 and len(output.sentences) == len(source.sentences)
            suspects.append((rival, unit, foreign or doubled or best >= own + _CONTEXT + 1))
    # Rewording moves a name into a look-alike place by chance, but hardly ever two into each other's.
    moves = {(rival, unit) for rival, unit, _ in suspects}
    yield from ((rival, unit) for rival, unit, certain in suspects if certain or (unit, rival) in moves)


def _context(units: list[_Unit], at: int) -> tuple[list[tuple[str, ...]], ...]:
    """The neighbours on each side, nearest first."""
    before = [unit.words for unit in reversed(units[max(0, at - _CONTEXT) : at])]
    return [*before, (".",)], [unit.words for unit in units[at + 1 : at + 1 + _CONTEXT]]
