"""Plainer word orders within one sentence. Each rule gives the new words, or None where it does not apply."""

from .draft import Clause, Piece, length, spelling, stripped
from .syntax import NEGATIONS, SUBJECTS, Parse, child, is_name, is_ranking, tense, word_set

_TIMES = word_set(
    """january february march april may june july august september october november december century year years summer
    winter spring autumn day morning night"""
)


def _is_one_clause(parse: Parse, clause: Clause, pieces: list[Piece]) -> bool:
    return not any(
        isinstance(at, int)
        and at != clause.verb.i
        and (
            parse.tokens[at].pos_ in ("VERB", "AUX")
            and parse.tokens[at].dep_ not in ("aux", "auxpass", "amod", "xcomp", "acl")
        )
        for at in pieces
    )


def subject_first(parse: Parse, clause: Clause) -> list[Piece] | None:
    """ "In 1990, she moved to Oslo" gives "She moved to Oslo in 1990"."""
    first, subject = clause.pieces[0], child(clause.verb, *SUBJECTS)
    if not isinstance(first, int) or subject is None or clause.subject is not None:
        return None
    head = parse.tokens[first]
    if (
        head.head != clause.verb
        or head.dep_ != "prep"
        or head.lower_
        not in ("in", "on", "at", "during", "after", "since", "from", "between", "before", "until", "throughout")
    ):
        return None
    span = parse.extent(head)
    phrase = clause.within(span)
    rest = stripped(parse, clause.pieces[len(phrase) :])
    if not rest or rest[0] not in parse.extent(subject) or length(parse, phrase) > 8 or length(parse, rest) > 20:
        return None
    dated = any(parse.tokens[at].like_num or parse.lower[at] in _TIMES for at in span)
    if not dated and (tense(clause.verb) != "past" or head.lower_ != "during"):
        return None
    if not _is_one_clause(parse, clause, clause.pieces) or parse.has(
        clause.tokens, NEGATIONS | word_set('; : " ” – — due because despite only')
    ):
        return None
    last = parse.tokens[clause.tokens[-1]]
    if any(spelling(parse, piece) == "," for piece in rest[-6:]) and not is_name(last):
        return None
    # "the first to win in 1990" and "the war of 1812 in 1815" would mislead.
    if last.like_num or any(
        isinstance(at, int) and is_ranking(parse.tokens[at]) and at > clause.verb.i and parse.word(at - 1) == "the"
        for at in rest
    ):
        return None
    return [*rest, head.lower_, *phrase[1:]]


def plain_relative(parse: Parse, clause: Clause) -> list[Piece] | None:
    """ "a law which bans" gives "a law that bans"."""
    for at in clause.tokens:
        token = parse.tokens[at]
        if token.text == "which" and token.dep_ in ("nsubj", "nsubjpass", "dobj") and parse.is_open(at):
            noun = token.head.head
            if token.head.dep_ == "relcl" and noun.i == at - 1 and noun.pos_ == "NOUN" and at - 1 in clause.tokens:
                return [*clause.before(at), "that", *clause.after(at)]
    return None
