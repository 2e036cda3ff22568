"""Which tokens each level of trimming keeps."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from . import asides, fillers
from .syntax import CONDITIONS, HEDGES, NEGATIONS, SUBJECTS, Parse, child, is_clause, word_set

Rule = Callable[[Parse], Iterator[range]]
LEVELS: dict[Rule, int] = {
    asides.pronunciations: 1,
    fillers.connectives: 1,
    fillers.intensifiers: 1,
    fillers.padding: 1,
    asides.brackets: 2,
    asides.dashes: 2,
    asides.appositives: 2,
    asides.examples: 2,
    asides.aliases: 2,
    asides.other_names: 2,
    fillers.minor_adverbs: 2,
    fillers.minor_adjectives: 2,
    fillers.frequencies: 2,
    fillers.labels: 2,
    asides.side_phrases: 2,
    asides.side_openings: 2,
    asides.relative_clauses: 3,
    asides.participial_clauses: 3,
    asides.side_clauses: 3,
    asides.openings: 3,
    asides.adjuncts: 3,
}
_SPLIT_IF_POSSIBLE = (asides.relative_clauses, asides.participial_clauses, asides.side_clauses)
_KEEP = NEGATIONS | CONDITIONS | HEDGES
_KEEP |= word_set(
    """only must should until within deadline warning danger dangerous fatal toxic overdose emergency maximum minimum
    dose doses daily said says alleged least former"""
)
_DOSE = re.compile(
    r"\d\s?(?:mg|mcg|[µμ]g|g|ml|iu|units?|tablets?|drops?|hours?|minutes?|days?|weeks?)\b", re.IGNORECASE
)


def _may_go(parse: Parse, span: range) -> bool:
    words = parse.doc[span.start : span.stop]
    # A gloss such as ("the old town") takes its quotation marks with it.
    paired = words.text.count('"') % 2 == 0 and words.text.count("“") == words.text.count("”")
    gloss = span in parse.brackets and span.start not in parse.quoted and paired
    gloss = gloss and (parse.tokens[span.start - 1].pos_ == "PROPN" or parse.word(span.start - 1) in ('"', "”"))
    if any(at in parse.verbatim or (not gloss and (at in parse.quoted or parse.lower[at] in '"“”')) for at in span):
        return False
    starts, ends = {word.start for word in parse.words}, {word.end for word in parse.words}
    if words.start_char not in starts or words.end_char not in ends or (parse.root.i in span and len(span) > 1):
        return False
    if words.text.count("(") != words.text.count(")") or (span.start in parse.bracketed and words.text[0] != "("):
        return False
    return not parse.has(span, _KEEP) and _DOSE.search(words.text) is None


def _with_commas(parse: Parse, span: range, gone: set[int]) -> list[int]:
    """The span and whichever of the commas around it have no work left."""
    before = next((at for at in range(span.start - 1, -1, -1) if at not in gone), -1)
    after = next((at for at in range(span.stop, len(parse.tokens)) if at not in gone), len(parse.tokens))
    left, right = parse.word(before), parse.word(after)
    if right == "," and (left in ("", ";") or (before == 0 and left in ("but", "and"))):
        return [*span, after]
    if left == "," and right in (".", ";", ":", "?", "!", ""):
        return [before, *span]
    if left != "," or right != ",":
        return list(span)
    following = parse.tokens[min(after + 1, len(parse.tokens) - 1)]
    verb = following.head if following.dep_ in ("aux", "auxpass", "advmod", "neg") else following
    subject = child(verb, *SUBJECTS)
    if subject is not None and subject.i < span.start and verb.dep_ != "relcl":
        # Between subject and verb a comma is left only to close an earlier aside.
        earlier = any(
            parse.lower[at] == "," and at not in gone and at not in parse.bracketed for at in range(subject.i, before)
        )
        if not earlier or child(subject, "conj") is not None:
            return [before, *span, after]
    elif parse.tokens[before - 1].pos_ in ("AUX", "CCONJ", "SCONJ") or (
        following.dep_ in ("prep", "agent", "mark", "aux")
        and following.lower_ in ("in", "on", "at", "to", "by", "for", "from", "that", "of")
    ):
        return [before, *span, after]
    return [before, *span]


@lru_cache(maxsize=1)
def _candidates(parse: Parse) -> list[tuple[range, Rule]]:
    """Every span that some level may drop, longest first."""
    rules = [rule for rule, level in LEVELS.items() if level == 1 or not parse.instructs]
    if not is_clause(parse.root):
        rules = [rule for rule in rules if LEVELS[rule] == 1 or rule is asides.brackets]
    found = [(span, rule) for rule in rules for span in rule(parse) if _may_go(parse, span)]
    return sorted(found, key=lambda item: -len(item[0]))


def side_clauses(parse: Parse) -> list[range]:
    """The clauses that level 2 drops only if they cannot become sentences."""
    return [span for span, rule in _candidates(parse) if rule in _SPLIT_IF_POSSIBLE]


def trim(
    parse: Parse, level: int, swapped: Collection[int] = (), also: Collection[range] = ()
) -> tuple[list[int], set[str]]:
    """The tokens kept, and the names of the rules that dropped the others. The spans in `also` go at any level.

    Below level 3, a filler that has a plainer substitute is swapped and not dropped.
    """
    gone: set[int] = set()
    fired = set()
    for span, rule in _candidates(parse):
        plainer = level < 3 and rule is not fillers.padding and all(at in swapped for at in span)
        if plainer or (LEVELS[rule] > level and span not in also):
            continue
        left = sum(word[0].isalnum() for at, word in enumerate(parse.lower) if at not in gone and at not in span)
        if gone.isdisjoint(span) and left >= 4:
            gone.update(_with_commas(parse, span, gone))
            fired.add(rule.__name__)
    return [at for at in range(len(parse.tokens)) if at not in gone], fired
