"""One parsed sentence and a policy in, its simpler form out."""

from itertools import pairwise
from typing import NamedTuple

from . import coordination, modifiers, rewording
from .draft import Clause, Piece, render, spelling, stripped
from .swaps import Swap
from .syntax import CONDITIONS, Parse, is_clause
from .trimming import side_clauses, trim

SPLITS = [
    coordination.semicolon,
    modifiers.opening_participle,
    coordination.subordinate,
    modifiers.subject_aside,
    coordination.clauses,
    coordination.verb_phrases,
    modifiers.final_relative,
    modifiers.definition,
    modifiers.final_participle,
    modifiers.final_appositive,
    modifiers.place,
]
REWORDINGS = [rewording.plain_relative, rewording.subject_first]


class Policy(NamedTuple):
    """`split` is 1 to make every safe split; `trim` runs from 0 (drop nothing) to 3."""

    split: int
    trim: int


class Lesson(NamedTuple):
    """A rewrite, and the names of the rules that made it."""

    text: str
    rules: frozenset[str]


def _split(parse: Parse, clause: Clause, fired: set[str]) -> list[Clause]:
    if clause.subject == [] or parse.has(clause.tokens, CONDITIONS):
        return [clause]
    for rule in SPLITS:
        halves = rule(parse, clause)
        # A comma inside a closing quotation mark cannot become a full stop.
        if halves and [spelling(parse, piece) for piece in halves[0].pieces[-2:]] not in ([",", '"'], [",", "”"]):
            fired.add(rule.__name__)
            return [part for half in halves for part in _split(parse, half, fired)]
    return [clause]


def _reworded(parse: Parse, clause: Clause, fired: set[str]) -> list[Piece]:
    """The clause after the first rewording that fits; the rules read the source's order, so two cannot combine."""
    for rule in REWORDINGS:
        if pieces := rule(parse, clause):
            fired.add(rule.__name__)
            return pieces
    return clause.pieces


def _clauses(parse: Parse, kept: list[int], fired: set[str]) -> list[Clause] | None:
    """The kept tokens after every safe split; None for what is no plain statement."""
    # In "A and B, he said" the closing words govern all that comes before them.
    reported = any(token.dep_ == "ccomp" for token in parse.root.lefts) and ";" not in parse.lower
    statement = parse.lower[-1] == "." and parse.is_open(kept[-1]) and is_clause(parse.root)
    return _split(parse, Clause(list(kept[:-1]), parse.root), fired) if statement and not reported else None


def _has_sure_end(parse: Parse, span: range) -> bool:
    """Past a comma that is not within a date or a place's name, the parser may have taken in the main clause's rest."""
    pauses = [at for at in span[1:-1] if parse.lower[at] == ","]
    named = all({parse.tokens[at - 1].pos_, parse.tokens[at + 1].pos_} <= {"PROPN", "NUM"} for at in pauses)
    return named and parse.word(span.stop) != ";" and "either" not in parse.lower[: span.start]


def _unsplittable(parse: Parse) -> list[range]:
    """The side clauses that splitting leaves hanging on their comma."""
    spans = [span for span in side_clauses(parse) if _has_sure_end(parse, span)]
    parts = _clauses(parse, trim(parse, 2)[0], set()) if spans else None
    joints = {pair for part in parts or () for pair in pairwise(part.pieces)}
    return [span for span in spans if ((span.start - 1, span.start) if span.start else (span[-1], span.stop)) in joints]


def rewrite(parse: Parse, policy: Policy, swaps: list[Swap]) -> Lesson:
    """Trim, then split, then reword; the swaps apply to whatever words are left."""
    spans = {}
    for swap in swaps:
        if (tokens := parse.doc.char_span(swap.start, swap.end)) is not None:
            spans[range(tokens.start, tokens.end)] = swap.text
    swapped = {at for span in spans for at in span}
    kept, fired = trim(parse, policy.trim, swapped, _unsplittable(parse) if policy.trim == 2 else ())
    sentences: list[list[Piece]] = [list(kept)]
    if policy.split and (parts := _clauses(parse, kept, fired)):
        sentences = [[*stripped(parse, _reworded(parse, part, fired)), kept[-1]] for part in parts]
    return Lesson(" ".join(render(parse, pieces, spans) for pieces in sentences), frozenset(fired))
