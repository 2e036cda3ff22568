"""Asides, and whole clauses and adjuncts, that a sentence is true without. Each rule yields spans that may go."""

import re
from collections.abc import Iterator

from spacy.tokens import Token

from .modifiers import is_description
from .syntax import (
    BE,
    NEGATIONS,
    REPORTING,
    SUBJECTS,
    Parse,
    child,
    finite_word,
    is_clause,
    is_name,
    is_ranking,
    tense,
    word_set,
)

_SOUNDS = word_set("pronounced pronunciation ipa listen")
_DASHES = ("–", "—", "--", "-")
_ALIASES = word_set("known called spelled spelt referred abbreviated termed nicknamed stylized styled shortened")
_SCOPES = word_set("in for when among with while")
_CIRCUMSTANCES = word_set("with along together alongside despite near like unlike due because after following")
_TAKE_INFINITIVES = word_set("use ask order force allow choose select appoint hire design make take lead come go set")
_YEAR = re.compile(r"[12]\d{3}s?")
_CLOSERS = (",", ".", ";")


def pronunciations(parse: Parse) -> Iterator[range]:
    for span in parse.brackets:
        if parse.has(span, _SOUNDS) and not any(parse.lower[at].isdigit() for at in span):
            yield span


def brackets(parse: Parse) -> Iterator[range]:
    for span in parse.brackets:
        if span.start == 0 or not parse.tokens[span.start - 1].whitespace_ or parse.lower[span.start] == "[":
            continue
        inner = parse.doc[span.start + 1 : span.stop - 1].text
        marker = len(inner) <= 1 or inner in ("ii", "iii", "iv")
        used_again = len(span) == 3 and inner.isupper() and parse.text.count(inner) > 1
        joined = not parse.tokens[span[-1]].whitespace_ and parse.word(span.stop) not in (*_CLOSERS, ":", "?", "")
        scope = parse.lower[span.start + 1] in _SCOPES
        if not (
            marker or scope or used_again or joined or parse.word(span.start - 1) in ("a", "an", "the", "of", "and")
        ):
            yield span


def dashes(parse: Parse) -> Iterator[range]:
    marks = [
        token.i
        for token in parse.tokens[1:-1]
        if token.text in _DASHES
        and token.i not in parse.bracketed
        and (token.text == "—" or token.whitespace_)
        and not token.nbor().like_num
    ]
    if not is_clause(parse.root):
        return
    if len(marks) == 2 and marks[1] - marks[0] > 2:
        span = range(marks[0], marks[1] + 1)
    elif (
        len(marks) == 1 and marks[0] > max(parse.root.i + 2, 6) and parse.tokens[marks[0] - 1].pos_ in ("NOUN", "PROPN")
    ):
        span = range(marks[0], len(parse.tokens) - 1)
    else:
        return
    whole = all(token.head.i not in span or token.is_punct for token in parse.tokens if token.i not in span)
    if whole and parse.root.i not in span and parse.word(span.start + 1) not in _SCOPES | {"and", "but", "or", "at"}:
        yield span


def _set_off(parse: Parse, head: Token) -> range | None:
    """The phrase's tokens, if commas or a comma and the sentence's end enclose it."""
    span = parse.extent(head)
    enclosed = parse.word(span.start - 1) == "," and parse.word(span.stop) in _CLOSERS
    return span if enclosed and span.stop - span.start == sum(token.i in span for token in head.subtree) else None


def appositives(parse: Parse) -> Iterator[range]:
    for token in parse.labelled("appos"):
        if (span := _set_off(parse, token)) is None or not _ends_list(parse, span):
            continue
        noun = token.head
        titled = token.tag_ == "NN" and is_name(noun) and noun.dep_ in ("nsubj", "nsubjpass")
        if (titled and child(noun, "conj") is None and child(token, "conj", "appos") is None) or (
            is_description(parse, token) and (is_name(noun) or parse.lower[span.start] in ("a", "an"))
        ):
            yield span


def _ends_list(parse: Parse, span: range) -> bool:
    """Whether the parser's end for a list of examples can be believed."""
    following = parse.word(span.stop)
    if following in (".", ";"):
        return True
    verb = parse.tokens[span.stop + (following == ",")] if span.stop + 1 < len(parse.tokens) else None
    return verb is not None and span.stop <= parse.root.i and verb.tag_ in ("VBZ", "VBP", "VBD", "MD")


def examples(parse: Parse) -> Iterator[range]:
    """ "such as ...", "including ...", ", especially ..."."""
    for token in parse.find(("as", "including", "like", "especially", "particularly", "notably", "namely")):
        if parse.lower[token.i - 1 : token.i + 1] == ["such", "as"] or token.lower_ in ("including", "like"):
            if token.dep_ != "prep" or child(token, "pobj") is None:
                continue
            span = parse.extent(token)
            comma = parse.word(span.start - 1) == ","
            if not comma:
                # Without a comma the examples narrow the noun, which is harmless only in a plain object.
                noun = token.head
                if noun.tag_ != "NNS" or noun.i < parse.root.i or token.lower_ == "like" or noun.i != span.start - 1:
                    continue
                if not list(noun.lefts) or parse.has(range(span.start), NEGATIONS):
                    continue
            # In "including A, and B" the B belongs to an outer list.
            inner = parse.lower[span.start : span.stop]
            if inner.count(",") == 1 and inner[inner.index(",") + 1] == "and":
                continue
            if _ends_list(parse, span) and (token.lower_ != "like" or token.head.tag_ == "NNS"):
                yield span
        elif token.lower_ in ("especially", "particularly", "notably", "namely") and parse.word(token.i - 1) == ",":
            aside = _set_off(parse, token.head)
            if aside and aside.start == token.i and token.head.dep_ in ("prep", "appos") and _ends_list(parse, aside):
                yield aside


def aliases(parse: Parse) -> Iterator[range]:
    """ ", also known as X,"."""
    for token in parse.find(_ALIASES):
        if token.dep_ in ("acl", "advcl", "relcl") and (span := _set_off(parse, token)):
            named = token.lower_ != "known" or parse.word(token.i + 1) == "as"
            if named and _ends_list(parse, span) and (token.dep_ == "acl" or span.stop < parse.root.i):
                yield span


def other_names(parse: Parse) -> Iterator[range]:
    """ "A quay, or wharf, is ...", and the letters in "Ana Ruiz, OBE, is ..."."""
    subject, verb = child(parse.root, "nsubj", "nsubjpass"), finite_word(parse.root)
    if subject is None or verb is None or parse.word(verb.i - 1) != "," or verb.lower_ not in BE:
        return
    start = next(at + 1 for at in range(subject.i, verb.i) if parse.lower[at] == ",") if subject.i < verb.i else verb.i
    span = range(start, verb.i - 1)
    words = [parse.tokens[at].text for at in span]
    letters = is_name(subject) and all(word == "," or (word.isupper() and len(word) > 2) for word in words)
    if 0 < len(span) <= 6 and start - 1 not in parse.bracketed and (letters or (words[0] == "or" and "," not in words)):
        yield span


def _main_verbs(parse: Parse) -> list[Token]:
    return [verb for verb in (parse.root, *parse.root.conjuncts) if tense(verb)] if is_clause(parse.root) else []


def relative_clauses(parse: Parse) -> Iterator[range]:
    for token in parse.labelled("relcl", "advcl"):
        if is_clause(token) and (span := _set_off(parse, token)):
            lead = parse.lower[span.start : span.start + 3]
            relative = lead[0] in ("which", "who", "whose", "whom", "where") or lead[1:] in (
                ["of", "which"],
                ["of", "whom"],
            )
            if (relative or lead[1] == "which") and _ends_list(parse, span):
                yield span


def participial_clauses(parse: Parse) -> Iterator[range]:
    for token in parse.labelled("acl", "advcl"):
        if token.tag_ not in ("VBG", "VBN") or child(token, "mark", "aux", *SUBJECTS):
            continue
        if token.lemma_ in (
            "compare",
            "give",
            "take",
            "use",
            "speak",
            "judge",
            "consider",
            "start",
            "begin",
            "base",
            "couple",
            "combine",
        ):
            continue
        span = parse.extent(token)
        if span.start == 0 and parse.word(span.stop) == "," and token.head == parse.root and token.i <= 1:
            subject = child(parse.root, *SUBJECTS)
            if subject is not None and subject.left_edge.i == span.stop + 1 and parse.tokens[0].tag_ != "WRB":
                yield span
        elif (
            _set_off(parse, token)
            and token.i - span.start <= 1
            and _ends_list(parse, span)
            and (parse.tokens[span.start].tag_ != "WRB")
        ):
            yield span


def _is_event(parse: Parse, verb: Token) -> bool:
    """Whether the verb tells of something that happened, which stays true when told with less detail."""
    if tense(verb) != "past" or verb.lemma_ in REPORTING | {"be", "have", "remain", "stay", "rank"}:
        return False
    return not any(
        token.lower_ in NEGATIONS
        or token.text == "%"
        or token.tag_ == "JJR"
        or (is_ranking(token) and token.dep_ != "advmod")
        for token in parse.tokens
    )


def _circumstances(parse: Parse) -> Iterator[range]:
    """Phrases between commas that add a circumstance: ", along with her son,", ", 5 km north of Oslo"."""
    for token in parse.labelled("prep", "advmod", "npadvmod"):
        if (span := _set_off(parse, token)) is None or parse.has(range(span.start), NEGATIONS):
            continue
        lead = parse.lower[span.start]
        beside = lead in _CIRCUMSTANCES and (lead != "with" or span.start > parse.root.i)
        placed = token.lower_ in ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")
        placed |= (
            lead in ("in", "on", "at")
            and span.start > parse.root.i
            and is_name(parse.tokens[span[-1]])
            and is_name(parse.tokens[span.start - 2])
        )
        if (
            (beside or placed or parse.lower[span.start : span.stop] in (["though"], ["too"]))
            and _ends_list(parse, span)
            and not any(is_ranking(word) for word in parse.tokens[: span.start])
            and "exception" not in parse.lower
        ):
            yield span


def side_phrases(parse: Parse) -> Iterator[range]:
    return (span for span in _circumstances(parse) if all(parse.tokens[at].pos_ != "VERB" for at in span[1:]))


def side_clauses(parse: Parse) -> Iterator[range]:
    return (span for span in _circumstances(parse) if any(parse.tokens[at].pos_ == "VERB" for at in span[1:]))


def side_openings(parse: Parse) -> Iterator[range]:
    """An opening phrase that gives background and no date: "Despite the rain,", "After the war,"."""
    subject = child(parse.root, *SUBJECTS)
    comma = subject.left_edge.i - 1 if subject is not None else 0
    head = next(parse.root.lefts, None)
    if head is None or parse.word(comma) != "," or parse.extent(head) != range(comma) or is_clause(head):
        return
    if parse.lower[0] in ("despite", "like", "unlike", "besides") or parse.lower[:3] == ["in", "addition", "to"]:
        # The phrase may name what a pronoun after it stands for.
        if subject is not None and (subject.tag_ != "PRP" or not any(map(is_name, parse.tokens[:comma]))):
            yield range(comma)
    elif parse.lower[0] not in ("in", "on", "at", "during") and not any(
        token.like_num for token in parse.tokens[:comma]
    ):
        yield from openings(parse)


def openings(parse: Parse) -> Iterator[range]:
    """ "After the war, she moved to Oslo"."""
    subject = child(parse.root, *SUBJECTS)
    if subject is None or not _is_event(parse, parse.root):
        return
    head = next(parse.root.lefts, subject)
    span = parse.extent(head)
    leads = ("in", "on", "after", "during", "following", "at", "upon", "despite", "shortly", "soon", "later", "due")
    years = [token.i for token in parse.tokens if _YEAR.fullmatch(token.text) and token.i not in parse.bracketed]
    if parse.lower[0] in ("in", "on", "at") and (not years or years[-1] not in span or child(parse.root, "aux")):
        return
    if (
        span.start == 0
        and head.dep_ in ("prep", "advcl", "advmod", "npadvmod")
        and (parse.lower[0] in leads)
        and (span.stop + (parse.word(span.stop) == ",") == subject.left_edge.i)
    ):
        yield span


def _is_optional(parse: Parse, head: Token, span: range) -> bool:
    lead = parse.lower[span.start]
    if head.dep_ == "advcl":
        purpose = lead == "to" and head.head.lemma_ not in _TAKE_INFINITIVES
        return purpose or lead in ("after", "before", "while", "because", "when")
    noun = child(head, "pobj", "pcomp")
    if head.dep_ != "prep" or noun is None:
        return False
    if lead in ("in", "on", "at"):
        # With a second figure about, the date may be what tells them apart: "from 5 in 1990 to 9 in 2000".
        figures = [token.i for token in parse.tokens if token.like_num and token.i not in parse.bracketed]
        if any(at in span for at in figures):
            return noun.pos_ != "NOUN" and all(at in span for at in figures)
        return lead != "on" and is_name(noun) and child(head.head, "dobj") is None
    return lead in ("during", "after", "following", "before", "despite", "throughout", "near", "due", "because", "via")


def adjuncts(parse: Parse) -> Iterator[range]:
    """The phrases of time, place or purpose that follow an already complete clause."""
    for verb in _main_verbs(parse):
        parts = [token for token in verb.rights if token.dep_ not in ("punct", "cc", "conj", "prt")]
        if len(parts) < 2 or parts[0].dep_ not in ("dobj", "prep", "agent", "oprd", "attr"):
            continue
        if verb.lemma_ in ("put", "place", "spend", "keep", "leave", "find", "do", "name", "use") or not _is_event(
            parse, verb
        ):
            continue
        for head in reversed(parts[1:]):
            span = parse.extent(head)
            if not _is_optional(parse, head, span) or (
                head == parts[-1] and parse.word(span.stop) not in (*_CLOSERS, "and")
            ):
                break
            yield span
