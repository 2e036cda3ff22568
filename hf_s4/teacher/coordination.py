"""Splits between clauses of equal rank. Each rule gives the two sentences, or None where it does not apply."""

from spacy.tokens import Token

from .draft import Clause, Piece, length, spelling, stripped
from .participles import EVENTS, STATES
from .referents import PRONOUNS, subject_again
from .syntax import (
    HEDGES,
    NEGATIONS,
    REPORTING,
    SUBJECTS,
    Parse,
    auxiliaries,
    child,
    finite_word,
    is_clause,
    tense,
    word_set,
)

Halves = tuple[Clause, Clause]
# After a passive, these -ed forms are surely active: "was born in Oslo and died in Rome".
_INTRANSITIVE = word_set(
    "died became grew lived worked remained served went came began lasted rose fell ran appeared peaked graduated "
    "moved returned retired competed participated consisted resulted emigrated stayed continued"
)
_IN_PART = ("mainly", "mostly", "largely", "partly", "primarily")
_FRAMES = word_set("when once while where until as under with without for")


def opening(clause: Clause) -> list[int]:
    """The source tokens that come before the clause's subject."""
    subject = child(clause.verb, *SUBJECTS)
    if subject is None or clause.subject is not None:
        return []
    return [at for at in clause.tokens if at < subject.left_edge.i]


def sets_a_scope(parse: Parse, clause: Clause) -> bool:
    """Whether the clause opens with a phrase that may govern all that follows: "In children, ..."."""
    words = [at for at in opening(clause) if parse.tokens[at].pos_ not in ("CCONJ", "PUNCT")]
    if not words or parse.lower[words[0]] in ("however", "today", "also", "thus", "therefore", "now"):
        return False
    return tense(clause.verb) != "past" or parse.lower[words[0]] in _FRAMES


def embeds(parse: Parse, clause: Clause, stop: int) -> bool:
    """Whether another finite clause stands between the verb and `stop`, to which what follows might belong."""
    return any(
        clause.verb.i < at < stop and at not in parse.bracketed and parse.tokens[at].tag_ in ("VBZ", "VBD", "VBP", "MD")
        for at in clause.tokens
    )


def reports(parse: Parse, clause: Clause, stop: int) -> bool:
    """Whether someone's words or thoughts begin before `stop`."""
    return any(
        at < stop
        and parse.tokens[at].pos_ == "VERB"
        and (
            child(parse.tokens[at], "ccomp") is not None
            or (parse.tokens[at].lemma_ in REPORTING and child(parse.tokens[at], "xcomp") is not None)
        )
        for at in clause.tokens
    ) or parse.has((at for at in clause.tokens if at < stop), HEDGES)


def _head(parse: Parse, pieces: list[Piece]) -> Token | None:
    """The verb of these tokens, if they are one whole clause."""
    inside = set(pieces)
    tokens = [parse.tokens[at] for at in pieces if isinstance(at, int)]
    heads = [
        token
        for token in tokens
        if (token.head.i not in inside or token.dep_ == "ROOT") and token.dep_ not in ("punct", "cc")
    ]
    if len(heads) != 1 or not is_clause(heads[0]) or child(heads[0], "mark") is not None:
        return None
    subject = child(heads[0], *SUBJECTS)
    if heads[0].dep_ in ("relcl", "advcl") or subject is None or subject.i not in inside or subject.tag_[0] == "W":
        return None
    return heads[0]


def semicolon(parse: Parse, clause: Clause) -> Halves | None:
    """ "A; B" gives "A. B." """
    at = next((at for at in clause.tokens if parse.lower[at] in (";", ":") and parse.is_open(at)), None)
    if at is None or parse.lower[at] == ":":
        return None
    left, right = clause.before(at), clause.after(at)
    if right and spelling(parse, right[0]) == "and":
        del right[0]
    first, second = _head(parse, left), _head(parse, right)
    if first is None or second is None or spelling(parse, right[0]) in ("or", "nor", "for"):
        return None
    if first.lemma_ in REPORTING or second.lemma_ in REPORTING or parse.has(clause.tokens, HEDGES):
        return None
    return Clause(left, first), Clause(right, second)


def _stands_alone(parse: Parse, clause: Clause, verb: Token) -> bool:
    """Whether the verb heads "but" and a whole clause, which neither a frame nor a speaker before it governs."""
    framed = parse.has(opening(clause), _FRAMES) or parse.has(clause.tokens, HEDGES)
    spoken = any(
        parse.tokens[at].lemma_ in REPORTING and child(parse.tokens[at], "ccomp") is not None
        for at in clause.tokens
        if at < verb.i
    )
    return parse.word(verb.left_edge.i - 1) == "but" and is_clause(verb) and not framed and not spoken


def _joint(parse: Parse, clause: Clause) -> tuple[Token, list[Piece], list[Piece], list[Piece]] | None:
    """The next coordinated verb, the words before the conjunction, the word that replaces it, and the rest."""
    verb = next((token for token in clause.verb.rights if token.dep_ == "conj" and token.i in clause.tokens), None)
    if verb is None or verb.pos_ not in ("VERB", "AUX"):
        return None
    start = next(at for at in parse.extent(verb) if at in clause.tokens)
    left, right = clause.before(start), [start, *clause.after(start)]
    links = [token for token in clause.verb.rights if token.dep_ == "cc" and token.i < verb.i]
    if not parse.is_open(start - 1) or child(clause.verb, "preconj") is not None:
        return None
    if (sets_a_scope(parse, clause) or reports(parse, clause, start)) and not _stands_alone(parse, clause, verb):
        return None
    if any(token.i > verb.i and token.dep_ not in ("punct", "conj", "cc") for token in clause.verb.rights):
        return None
    if parse.has((at for at in clause.tokens if at not in parse.bracketed), word_set("– — -- : ; either only")):
        return None
    if not links:
        last = child(verb, "cc")
        if spelling(parse, right[0]) == "so" and is_clause(verb) and child(verb, "mark") is None:
            return verb, stripped(parse, left), [], right
        in_a_list = last is not None and last.lower_ == "and" and not is_clause(verb)
        return (verb, left[:-1], [], right) if in_a_list and spelling(parse, left[-1]) == "," else None
    link = links[-1]
    if len(links) > 1 or link.i not in clause.tokens or link.lower_ not in ("and", "but", "so", "yet"):
        return None
    right = stripped(parse, clause.after(link.i))
    if not right or right[0] != start:
        return None
    return verb, stripped(parse, clause.before(link.i)), [] if link.lower_ == "and" else [link.i], right


def clauses(parse: Parse, clause: Clause) -> Halves | None:
    """ "A, but B" gives "A. But B." """
    joint = _joint(parse, clause)
    if joint is None:
        return None
    verb, left, link, right = joint
    if not is_clause(verb) or child(verb, "mark") is not None or parse.tokens[verb.left_edge.i].tag_[0] == "W":
        return None
    comma = any(parse.word(verb.left_edge.i - back) == "," for back in (1, 2))
    if (embeds(parse, clause, verb.left_edge.i) and not comma) or min(length(parse, left), length(parse, right)) < 3:
        return None
    if verb.lemma_ in REPORTING and any(token.dep_ == "ccomp" for token in verb.lefts):
        return None
    return Clause(left, clause.verb), Clause([*link, *right], verb)


def _carried(first: Token, second: Token) -> list[Piece] | None:
    """The auxiliaries that the second verb shares with the first; None if that is in doubt."""
    helpers = auxiliaries(first)
    passive = bool(helpers) and helpers[-1].dep_ == "auxpass"
    has_object = child(second, "dobj", "attr", "acomp", "ccomp") is not None
    if auxiliaries(second) or second.lemma_ == "be":
        if finite_word(second) is not None:
            return []
        return (
            [helpers[0].i]
            if helpers and helpers[0].tag_ == "MD" and [*auxiliaries(second), second][0].lower_ == "be"
            else None
        )
    if second.tag_ == "VBZ" or (second.tag_ == "VBP" and tense(first) == "present"):
        return []
    if second.tag_ == "VB":
        return (
            [helpers[0].i] if len(helpers) == 1 and helpers[0].tag_ == "MD" and child(first, "xcomp") is None else None
        )
    if second.tag_ == "VBD" and tense(first) == "past" and not helpers and first.lemma_ != "be":
        return None if child(second, "agent") is not None else []
    if passive and not has_object and (child(second, "agent") is not None or second.lower_ in EVENTS | STATES):
        return [helper.i for helper in helpers] if second.tag_ == "VBN" and second.lower_ != "opened" else None
    if second.tag_ == "VBN" and has_object and [helper.lemma_ for helper in helpers] == ["have"]:
        return [helpers[0].i] if helpers[0].lower_ != "had" and first.lemma_ != "be" else None
    if second.tag_ == "VBD" and (passive or not helpers) and (has_object or second.lower_ in _INTRANSITIVE):
        return None if second.lower_ in ("named", "called", "renamed", "given", "awarded", "made") and passive else []
    return None


def verb_phrases(parse: Parse, clause: Clause) -> Halves | None:
    """ "S did A and did B" gives "S did A. S did B." """
    joint, subject = _joint(parse, clause), subject_again(parse, clause)
    if joint is None or subject is None:
        return None
    verb, left, link, right = joint
    carried = _carried(clause.verb, verb)
    if carried is None or child(verb, *SUBJECTS, "mark") is not None or embeds(parse, clause, verb.left_edge.i):
        return None
    if parse.has((at for at in clause.tokens if at < verb.left_edge.i), NEGATIONS) and (carried or not link):
        return None
    rest = [at for at in left if isinstance(at, int) and at > clause.verb.i]
    if not any(parse.tokens[at].pos_ in ("NOUN", "PROPN", "NUM", "ADJ") for at in rest):
        return None
    if length(parse, left) < 4 or length(parse, right) < 3 or parse.tokens[rest[-1]].pos_ in ("ADP", "PART"):
        return None
    # "often rains and floods": the adverb may belong to both.
    if any(token.lower_ in ("often", "sometimes", "usually", "typically", "generally") for token in clause.verb.lefts):
        return None
    first_verb = [*auxiliaries(verb), verb][0].i
    if first_verb not in right:
        return None
    ahead = right[: right.index(first_verb)]
    if any(isinstance(at, int) and parse.tokens[at].pos_ != "ADV" for at in ahead):
        if carried or parse.word(verb.left_edge.i) not in ("in", "on", "after", "by", "at", "during"):
            return None
        return Clause(left, clause.verb, clause.subject), Clause(
            [*link, *ahead, *subject, *right[len(ahead) :]], verb, subject
        )
    if ahead and (spelling(parse, ahead[0]) in ("so", "thus", "hence", "therefore", "yet")):
        link, right = [*link, *ahead], right[len(ahead) :]
    return Clause(left, clause.verb, clause.subject), Clause([*link, *subject, *carried, *right], verb, subject)


def _gives_reason(clause: Clause, verb: Token, after_comma: bool) -> bool:
    """ "As" and "since" tell a time unless both clauses describe a state."""
    mark, subject = child(verb, "mark"), child(verb, *SUBJECTS)
    if mark is None or subject is None or tense(clause.verb) is None or mark.nbor(-1).lower_ == "even":
        return False
    if mark.lower_ == "because":
        return True
    if any(token.text == "," for token in verb.subtree if token.i > mark.i):  # the main clause may go on after it
        return False
    state = verb.lemma_ in ("be", "have") or tense(verb) is None
    perfect = any(helper.lemma_ == "have" for helper in auxiliaries(clause.verb))
    return after_comma and state and (mark.lower_ == "as" or (mark.lower_ == "since" and not perfect))


def subordinate(parse: Parse, clause: Clause) -> Halves | None:
    """ "Although A, B" gives "A. But B."; "A, because B" gives "A. This is because B." """
    for verb in clause.verb.children:
        mark = child(verb, "mark") if verb.dep_ == "advcl" and is_clause(verb) else None
        if mark is None or mark.i not in clause.tokens or not parse.is_open(mark.i):
            continue
        span = parse.extent(verb)
        inner = clause.within(range(mark.i + 1, span.stop))
        if span.start != mark.i and " ".join(parse.lower[span.start : mark.i]) not in ("even", *_IN_PART):
            continue
        if span.start not in clause.tokens or length(parse, inner) < 4:
            continue
        if clause.pieces[0] == span.start and parse.word(span.stop) == "," and span.stop in clause.tokens:
            if not parse.is_open(span.stop):
                continue
            link = {"although": "but", "though": "but", "whereas": "but", "because": "so"}.get(mark.lower_)
            if (
                mark.lower_ == "while"
                and tense(verb) == "present"
                and verb.tag_ != "VBG"
                and child(clause.verb, "ccomp") is None
            ):
                link = "but"
            subjects = [child(head, *SUBJECTS) for head in (verb, clause.verb)]
            pronouns = [subject is not None and subject.lower_ in PRONOUNS for subject in subjects]
            rest = clause.after(span.stop)
            if link and pronouns != [True, False] and rest and spelling(parse, rest[0]) not in ("yet", "however"):
                return Clause(inner, verb), Clause([link, *rest], clause.verb)
        elif clause.tokens[-1] < span.stop and verb.i > clause.verb.i:
            if sets_a_scope(parse, clause) or reports(parse, clause, span.start):
                continue
            left = stripped(parse, clause.before(span.start))
            comma = parse.word(span.start - 1) == ","
            first = Clause(left, clause.verb, clause.subject)
            if mark.lower_ in ("although", "though", "whereas") and (comma or not embeds(parse, clause, span.start)):
                return first, Clause(["but", *inner], verb)
            if mark.lower_ in ("while", "whilst") and comma and verb.tag_ != "VBG":
                return first, Clause(inner, verb)
            # Without a comma, "did not go because ..." may deny the reason and not the going.
            plain = (comma or not parse.has(first.tokens, NEGATIONS)) and not embeds(parse, clause, mark.i)
            long = length(parse, left) >= 5 and length(parse, inner) >= 6
            if _gives_reason(clause, verb, comma) and plain and long and parse.tokens[span.start - 1].pos_ != "ADV":
                be = "was" if tense(clause.verb) == "past" else "is"
                because = mark.i if mark.lower_ == "because" else "because"
                return first, Clause(["this", be, *range(span.start, mark.i), because, *inner], mark)
    return None
