"""Words that hold no fact, and minor modifiers. Each rule yields the spans of tokens that may go."""

from collections.abc import Iterator

from spacy.tokens import Token

from .syntax import BE, NEGATIONS, Parse, child, is_name, is_ranking, tense, word_set

_CONNECTIVES = word_set(
    """also however moreover furthermore additionally indeed actually meanwhile nevertheless nonetheless thus hence
    therefore consequently accordingly likewise interestingly notably importantly obviously basically"""
)
_CONNECTIVE_PHRASES = [
    phrase.split()
    for phrase in """in fact, in addition, of course, for example, for instance, in turn, in particular, as a result,
    as such, in contrast, by contrast, on the other hand, in other words, after all, that is, to this end,
    in the meantime, in short""".split(",")  # noqa: SIM905
]
_INTENSIFIERS = word_set(
    """very really extremely quite highly particularly especially truly exceptionally incredibly remarkably utterly
    absolutely deeply hugely immensely"""
)
# Adverbs whose clause is as true without them.
_MINOR_ADVERBS = word_set(
    """currently presently eventually ultimately finally subsequently successfully officially formally specifically
    simply already still greatly significantly substantially considerably dramatically heavily strongly widely
    extensively closely directly completely entirely totally fully clearly actively famously quickly rapidly
    gradually steadily soon then later again immediately suddenly promptly shortly thereby thereafter afterwards
    personally publicly severely sharply firmly readily easily consistently continuously repeatedly regularly
    internationally nationally collectively jointly critically purely uniquely newly explicitly slowly carefully
    thoroughly vastly drastically markedly notoriously prominently precisely exactly definitely certainly efficiently
    freely openly instantly constantly continually swiftly abruptly densely intensely vigorously wholly strictly
    simultaneously automatically now today altogether overall further"""
)
_MINOR_ADJECTIVES = word_set(
    """famous famed notable noted prominent renowned acclaimed legendary celebrated distinguished eminent influential
    various entire actual overall particular distinct separate vast huge massive enormous popular successful major
    significant substantial considerable extensive important iconic prestigious numerous unique distinctive
    remarkable beautiful impressive spectacular respective well-known leading key crucial elaborate sophisticated
    comprehensive detailed dramatic notorious infamous talented accomplished prolific veteran powerful wealthy grand
    immense tremendous intense fierce lengthy brief diverse additional subsequent eventual official familiar
    innovative ambitious controversial colorful colourful picturesque scenic sheer"""
)
_PADDING = word_set("that which who both located situated a of itself himself herself themselves even")
_KINDS = word_set("film movie novel book album song single band group series show play opera game magazine company")
_NEED_MANNER = word_set("do act behave fare perform feature figure treat stand remain sit vary live")
# Outside the past these order the steps of a procedure, or say when to act.
_TIMING = word_set("then later again immediately promptly regularly soon quickly gradually slowly")
_HOW_OFTEN = word_set("commonly often frequently mainly primarily mostly chiefly generally usually typically popularly")
_NAMING = word_set("known called referred abbreviated shortened")
_SIZES = word_set("small large big little new young old long short tall")
_MEASURES = word_set(
    """amount amounts part role proportion portion range number percentage fraction degree extent scale time period
    while distance way chance risk group minority majority quantity share bit age man woman term run intestine
    difference form"""
)
_TAKE_BARE_CLAUSES = word_set("say think believe feel claim mean hope know suggest realize decide announce agree admit")
_FIXED_PAIRS = word_set("culture music vote depression depressive key scale league general other number numbers")


def connectives(parse: Parse) -> Iterator[range]:
    for token in parse.find(_CONNECTIVES | {phrase[0] for phrase in _CONNECTIVE_PHRASES}):
        at = token.i
        if (
            token.lower_ in _CONNECTIVES
            and token.dep_ == "advmod"
            and token.head.pos_ in ("VERB", "AUX")
            and token.head.dep_ != "acl"
        ):
            if token.lower_ == "however" and parse.word(at + 1) != "," and parse.word(at + 1) != ".":
                continue
            if (
                not list(token.lefts)
                and parse.word(at + 1) not in ("far", "known", "called")
                and parse.word(at - 1) != "but"
            ) and (token.lower_ != "accordingly" or at == 0):
                yield range(at, at + 1)
        for phrase in _CONNECTIVE_PHRASES:
            stop = at + len(phrase)
            if token.lower_ == phrase[0] and parse.lower[at:stop] == phrase:
                opens = at == 0 or parse.word(at - 1) == ";"
                before_verb = (
                    parse.word(at - 1) == "," and stop < parse.root.i and parse.tokens[stop + 1].pos_ in ("VERB", "AUX")
                )
                if (parse.word(stop) == "," and (opens or before_verb)) or phrase == ["in", "fact"]:
                    yield range(at, stop)
    if parse.lower[0] == "and" and parse.tokens[0].dep_ == "cc":
        yield range(1)


def _is_compared(parse: Parse, token: Token) -> bool:
    return parse.word(token.i - 1) in ("more", "most", "less", "least", "as", "so", "too", "how", "very")


def _is_denied(parse: Parse, token: Token) -> bool:
    """Whether a negation or a condition comes earlier, under which a wider wording claims more, not less."""
    return parse.has(
        range(token.i), NEGATIONS | word_set("if unless when whenever avoid few only any failed fail lack")
    )


def intensifiers(parse: Parse) -> Iterator[range]:
    for token in parse.find(_INTENSIFIERS):
        if token.dep_ == "advmod" and token.head.i == token.i + 1:
            graded = token.head.pos_ in ("ADJ", "ADV") and token.head.lower_ not in ("much", "well", "few", "least")
            if (
                graded
                and not _is_denied(parse, token)
                and not _is_compared(parse, token)
                and parse.word(token.i - 1) != ","
            ) and (token.head.dep_ != "amod" or not _narrows(token.head.head)):
                yield range(token.i, token.i + 1)


def padding(parse: Parse) -> Iterator[range]:
    """ "which was" before a participle, "both", "located", "a total of" and their like."""
    for token in parse.find(_PADDING):
        at, word = token.i, token.lower_
        following = parse.word(at + 1)
        if word in ("that", "which", "who") and following in BE and token.dep_ == "nsubjpass":
            verb = token.head
            if (
                verb.i == at + 2
                and verb.dep_ == "relcl"
                and (verb.head.i == at - 1)
                and (child(verb, "conj") is None)
                and (verb.nbor().dep_ in ("prep", "agent", "oprd"))
            ):
                yield range(at, at + 2)
        elif word == "both" and token.dep_ == "preconj" and not _is_denied(parse, token):
            yield range(at, at + 1)
        elif word in ("located", "situated") and following in ("in", "on", "at", "near", "between", "within"):
            if (parse.word(at - 1) in BE and child(token, "conj") is None) or token.head.i == at - 1:
                yield range(at, at + 1)
        elif parse.lower[at : at + 3] == ["a", "total", "of"] and parse.tokens[at + 3].like_num:
            if parse.tokens[at + 1].dep_ != "nsubj":
                yield range(at, at + 3)
        elif (
            word == "of"
            and parse.word(at - 1) in ("all", "both")
            and following in ("the", "his", "her", "its", "their", "these")
        ) or (
            word in ("itself", "himself", "herself", "themselves") and token.dep_ == "appos" and token.head.i == at - 1
        ):
            yield range(at, at + 1)
        elif (
            word == "even"
            and token.dep_ == "advmod"
            and (token.head.tag_ in ("JJR", "RBR") or token.head.pos_ == "VERB")
        ):
            if token.head.i == at + 1 and not _is_denied(parse, token):
                yield range(at, at + 1)
        elif word == "that" and token.dep_ == "mark" and token.head.dep_ == "ccomp" and token.head.head.i == at - 1:
            subject = child(token.head, "nsubj", "nsubjpass", "expl")
            if (
                token.head.head.lemma_ in _TAKE_BARE_CLAUSES
                and subject is not None
                and (subject.left_edge.i == at + 1)
                and (parse.lower.count("that") == 1)
            ):
                yield range(at, at + 1)


def minor_adverbs(parse: Parse) -> Iterator[range]:
    for token in parse.find(_MINOR_ADVERBS):
        head, at = token.head, token.i
        if token.dep_ != "advmod" or list(token.children):
            continue
        if head.pos_ not in ("VERB", "AUX", "ADJ") or (head.dep_ == "amod" and _narrows(head.head)):
            continue
        if at > head.i and head.lemma_ != "be" and (head.dep_ == "acl" or head.lemma_ in _NEED_MANNER):
            continue
        if _is_denied(parse, token) or _is_compared(parse, token) or parse.word(at + 1) in NEGATIONS | {"after", "-"}:
            continue
        if token.lower_ in _TIMING and (tense(parse.root) != "past" or head.pos_ == "ADJ"):
            continue
        if not parse.instructs:
            yield range(at, at + 1)


def frequencies(parse: Parse) -> Iterator[range]:
    """What is "commonly called" X is also simply called X. A closing "as well" adds as little."""
    for token in parse.find(_HOW_OFTEN):
        verb = token.head
        if verb.i == token.i + 1 and verb.lower_ in _NAMING and child(verb, "auxpass") and not _is_denied(parse, token):
            start = token.i - (parse.word(token.i - 1) in ("most", "more", "very", "also"))
            if parse.tokens[start - 1].pos_ != "CCONJ" and parse.word(start - 1) != "less":
                yield range(start, verb.i)
    if parse.lower[-3:] == ["as", "well", "."] and parse.tokens[-4].pos_ != "VERB":
        yield range(len(parse.lower) - 3, len(parse.lower) - 1)


def _narrows(noun: Token) -> bool:
    """Whether the noun's modifiers set the reach of a claim, as they do in a general subject or a ranking."""
    if any(is_ranking(token) or token.dep_ == "nummod" for token in noun.children):
        return True
    if noun.dep_ == "pobj" and is_ranking(noun.head.head):
        return True
    return noun.dep_ in ("nsubj", "nsubjpass") and child(noun, "det", "poss") is None


def minor_adjectives(parse: Parse) -> Iterator[range]:
    for token in parse.find(_MINOR_ADJECTIVES | _SIZES):
        noun, at = token.head, token.i
        if not token.is_lower or token.dep_ != "amod" or list(token.children) or noun.i < at:
            continue
        if _narrows(noun) or _is_denied(parse, token) or _is_compared(parse, token) or parse.instructs:
            continue
        if parse.word(at + 1) in _FIXED_PAIRS | {",", "-", "and", "or"} or parse.word(at - 1) in (
            ",",
            "-",
            "and",
            "or",
        ):
            continue
        # "is a major problem" would say little without it.
        bare = noun.dep_ == "attr" and noun.i == at + 1 and not list(noun.rights)
        if token.text in _SIZES and (parse.word(at - 1) not in ("a", "an") or noun.dep_.startswith("nsubj")):
            continue
        if not bare and noun.lower_ not in _MEASURES:
            yield range(at, at + 1)


def labels(parse: Parse) -> Iterator[range]:
    """The common noun that only introduces a name: "the city of Oslo", "the explorer Ana Ruiz"."""
    for token in parse.tokens:
        at = token.i
        if token.tag_ != "NN" or not token.text.islower() or at + 2 >= len(parse.tokens):
            continue
        span = parse.extent(token)
        if token.lower_ in ("city", "town", "village", "island", "province", "month") and parse.word(at + 1) == "of":
            name = child(parse.tokens[at + 1], "pobj")
            plain = parse.word(at - 1) == "the" and token.dep_ in ("pobj", "nsubj", "nsubjpass", "dobj")
            if name is not None and plain and is_name(name) and name.left_edge.i == at + 2 and is_name(name.left_edge):
                yield range(at - 1, at + 2)
        elif token.lower_ == "year" and parse.lower[at - 2 : at] == ["in", "the"] and parse.word(at + 1).isdigit():
            yield range(at - 1, at + 1)
        elif is_name(parse.tokens[at + 1]) and token.dep_ != "attr":
            name = child(token, "appos")
            known = token.lower_ in _KINDS or token.lower_.endswith(("er", "or", "ist", "ian"))
            if known and name is not None and name.left_edge.i == at + 1 and parse.lower[span.start] == "the":
                if token.dep_ != "conj" and child(token, "conj") is None and parse.word(name.i + 1) != "of":
                    yield range(span.start, at + 1)
            elif token.dep_ == "compound" and is_name(token.head) and token.head.i == at + 2:
                start = token.head.left_edge.i
                before = parse.tokens[start:at]
                if token.lower_.endswith(("er", "or", "ist", "ian")) and all(
                    word.dep_ in ("amod", "compound", "det") for word in before
                ):
                    yield range(start, at + 1)
