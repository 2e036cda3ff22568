"""Splits that make a sentence of a relative clause, an appositive or a participial clause."""

from itertools import pairwise

from spacy.tokens import Token

from .coordination import Halves, embeds, opening, reports, sets_a_scope
from .draft import Clause, Piece, length, spelling, stripped
from .participles import EVENTS, RESULTS, STATES, finite_form, lemmas
from .referents import PLACES, core, is_quantified, is_thing, repeated, subject_again
from .syntax import (
    BE,
    NEGATIONS,
    SUBJECTS,
    Parse,
    child,
    finite_word,
    is_clause,
    is_name,
    is_plural,
    is_ranking,
    tense,
    word_set,
)

_BYGONE = word_set("formerly originally previously once initially now currently later")
_UNTIL = word_set("until")
_KINDS = word_set("kind type form sort species breed genus style genre variety piece series")
_SHARES = word_set("some many most all both each several one two three four half")


def _endings(parse: Parse, clause: Clause, *labels: str) -> list[tuple[Token, Clause, list[Piece]]]:
    """Each phrase with one of these labels that ends the clause: its head, the clause without it, and its words."""
    found = []
    for head in parse.labelled(*labels):
        if clause.verb.i < head.i and head.right_edge.i >= clause.tokens[-1] and head.i in clause.tokens:
            span = parse.extent(head)
            words = clause.within(span)
            if words and clause.tokens[-1] in span and span.start == words[0] and parse.is_open(span.start - 1):
                rest = stripped(parse, clause.before(span.start))
                if clause.verb.i in rest and not reports(parse, clause, span.start) and length(parse, rest) >= 3:
                    found.append((head, Clause(rest, clause.verb, clause.subject), words))
    return found


def _follows_comma(parse: Parse, head: Token) -> bool:
    return parse.word(parse.extent(head).start - 1) == ","


def _is_plain(parse: Parse, clause: Clause) -> bool:
    """Whether the clause states a fact outright: no modal, no negation, nothing that sets a scope."""
    return (
        tense(clause.verb) is not None and not parse.has(clause.tokens, NEGATIONS) and not sets_a_scope(parse, clause)
    )


def _is_what_the_subject_is(clause: Clause, noun: Token) -> bool:
    article = child(noun, "det")
    return (
        noun.dep_ == "attr"
        and noun.head == clause.verb
        and clause.verb.lower_ in BE
        and child(clause.verb, "expl") is None
        and article is not None
        and article.lower_ in ("a", "an")
    )


def _last_word(parse: Parse, clause: Clause) -> Token:
    return parse.tokens[next(at for at in reversed(clause.tokens) if at not in parse.bracketed)]


def _stand_in(parse: Parse, first: Clause, verb: Token, pronoun: str) -> list[Piece] | None:
    """What replaces the "which" or "who" of a clause that ends the sentence."""
    noun, finite = verb.head, finite_word(verb)
    assert finite is not None
    subject = subject_again(parse, first)
    main = spelling(parse, subject[0]) if subject else None
    last = _last_word(parse, first)
    agrees = {"VBZ": False, "VBP": True}.get(finite.tag_, {"was": False, "were": True}.get(finite.lower_))
    nominal = verb.dep_ == "relcl" and noun.pos_ in ("NOUN", "PROPN")
    plural = nominal and is_plural(noun) if agrees is None else agrees
    if _is_what_the_subject_is(first, noun) and last == noun and not plural:
        return subject if pronoun == "who" else ["it"]
    if pronoun == "who":
        if not nominal or plural != is_plural(noun):
            return None
        if plural:
            return ["they"] if main not in ("they", None) else None
        if is_name(last) and last.dep_ == "appos" and last.head == noun:
            noun = last
        # In "the son of Ana Ruiz, who", either could be meant.
        doubtful = noun.dep_ == "conj" or (noun.dep_ == "pobj" and noun.head.head.pos_ in ("NOUN", "PROPN"))
        return repeated(parse, first, noun) if last == noun and not doubtful else None
    if plural:
        return ["they"] if main not in ("they", None) else ["these"]
    if nominal and is_name(noun) and last == noun and noun.dep_ != "conj" and verb.lemma_ not in RESULTS:
        if main in ("he", "she", "they"):
            return ["it"]
        if noun.dep_ == "dobj" or (noun.dep_ == "pobj" and noun.head.head.pos_ in ("VERB", "AUX")):
            return repeated(parse, first, noun) or ["this"]
    if (
        nominal
        and last == noun
        and (noun.tag_ == "NN")
        and (verb.lemma_ not in RESULTS | {"be"})
        and (noun.dep_ == "dobj" or (noun.dep_ == "pobj" and noun.head.head.pos_ == "VERB"))
    ):
        return (repeated(parse, first, noun) if child(noun, "det") else None) or ["this"]
    if nominal and noun.dep_ == "attr" and noun.head == first.verb and main == "it" and verb.lemma_ not in RESULTS:
        return ["it"]
    return ["this"]


def _resumes(parse: Parse, words: list[Piece]) -> bool:
    """Whether the main clause may go on after the aside, as in "put X, who ..., into Y"."""
    return any(
        spelling(parse, left) == "," and spelling(parse, right) in ("into", "to", "for", "from", "as", "against")
        for left, right in pairwise(words)
    )


def final_relative(parse: Parse, clause: Clause) -> Halves | None:
    """ "A, which B" gives "A. This B."; also ", who", ", where", ", when" and ", some of which"."""
    for verb, first, words in _endings(parse, clause, "relcl", "advcl", "ccomp"):
        subject = child(verb, *SUBJECTS)
        if not _follows_comma(parse, verb) or not is_clause(verb) or subject is None or length(parse, words) < 4:
            continue
        lead = [spelling(parse, piece) for piece in words[:3]]
        last = _last_word(parse, first)
        if sets_a_scope(parse, clause) and tense(verb) is None:
            continue
        if _resumes(parse, words):
            continue
        if lead[0] in ("which", "who") and subject.i == words[0] and lead[1] != ",":
            if parse.has(first.tokens, NEGATIONS) and not is_name(last):
                continue
            if stand_in := _stand_in(parse, first, verb, lead[0]):
                return first, Clause([*stand_in, *words[1:]], verb, stand_in)
        elif not _is_plain(parse, first):
            continue
        elif lead[0] == "where" and (is_name(last) or last.lower_ in PLACES) and subject.dep_ != "expl":
            return first, Clause(["there", ",", *stripped(parse, words[1:])], verb)
        elif lead[0] == "when" and parse.has(first.tokens, _UNTIL) and tense(verb) == "past" and verb.lemma_ != "be":
            return first, Clause(["then", *words[1:]], verb)
        elif lead[:2] == ["after", "which"] and lead[2] not in ("time", "point"):
            return first, Clause([words[0], "this", ",", *stripped(parse, words[2:])], verb)
        elif lead[0] in _SHARES and lead[1:] in (["of", "which"], ["of", "whom"]) and subject.i == words[0]:
            return first, Clause([*words[:2], "these", *words[3:]], verb)
    return None


def _passive(participle: Token, main: Token, plural: bool) -> str | None:
    """The form of "be" that makes a sentence of the participle."""
    if (
        participle.tag_ != "VBN"
        or participle.lower_ not in EVENTS | STATES
        or child(participle, "aux", "auxpass", "mark", *SUBJECTS)
    ):
        return None
    if participle.lower_ == "composed" and participle.nbor().lower_ == "of":
        past = tense(main) == "past"
    else:
        past = participle.lower_ in EVENTS or tense(main) == "past"
    return ("were" if plural else "was") if past else "are" if plural else "is"


def _described(noun: Token) -> Token:
    """In "a breed of dog that ...", what is said of the dog is said of the breed."""
    of = noun.head
    return of.head if noun.tag_ == "NN" and of.lower_ == "of" and of.head.lower_ in _KINDS else noun


def definition(parse: Parse, clause: Clause) -> Halves | None:
    """ "X is a Y that does Z" gives "X is a Y. It does Z."; likewise "X is a Y, built in Z"."""
    subject = subject_again(parse, clause)
    for verb, first, words in _endings(parse, clause, "relcl", "acl", "advcl"):
        noun = child(clause.verb, "attr") if verb.dep_ == "advcl" else _described(verb.head)
        if noun is None or not _is_what_the_subject_is(clause, noun) or not _is_plain(parse, first):
            continue
        comma = _follows_comma(parse, verb)
        modified = any(token.dep_ in ("amod", "compound", "nmod", "nummod") for token in noun.lefts)
        last = _last_word(parse, first)
        adjacent = _described(last) == noun and (modified or last != noun)
        if length(parse, words) < 4 or not (comma or adjacent):
            continue
        if child(noun, "conj") is not None or embeds(parse, first, verb.i):
            continue
        if not comma and verb.dep_ != "relcl" and embeds(parse, clause, len(parse.tokens)):
            continue
        pronoun = child(verb, *SUBJECTS)
        again: list[Piece] | None = (
            ["it"] if (is_thing(noun) or noun.lower_ in _KINDS) and clause.verb.lower_ in ("is", "was") else subject
        )
        # "A tray is a platform designed for carrying" is about no one tray, and about no past event.
        if spelling(parse, clause.pieces[0]) in ("a", "an") and (again != ["it"] or verb.lower_ in EVENTS):
            continue
        if verb.dep_ == "relcl" and not comma and is_clause(verb) and pronoun is not None and pronoun.i == words[0]:
            again = ["it"] if pronoun.lower_ == "which" else again
            if again and pronoun.lower_ in ("that", "which", "who") and clause.verb.lower_ in ("is", "was"):
                return first, Clause([*again, *words[1:]], verb, again)
        elif verb.dep_ != "relcl" and again and (be := _passive(verb, clause.verb, again == ["they"])):
            ahead = words[: words.index(verb.i)]
            adverbs = all(isinstance(at, int) and parse.tokens[at].pos_ == "ADV" for at in ahead)
            if adverbs and child(verb, "conj") is None and not parse.has(range(verb.left_edge.i, verb.i), _BYGONE):
                return first, Clause([*again, be, *words], verb, again)
    return None


def final_participle(parse: Parse, clause: Clause) -> Halves | None:
    """ "A, making B" gives "A. This made B."; "S won, scoring B" gives "S won. S scored B." """
    for verb, first, words in _endings(parse, clause, "advcl", "acl", "prep"):
        when = tense(clause.verb)
        if when is None or words[0] != verb.i or not _follows_comma(parse, verb) or length(parse, words) < 4:
            continue
        if not _is_plain(parse, first) or embeds(parse, first, verb.i):
            continue
        if verb.lower_ == "including" and verb.head.pos_ == "NOUN" and child(verb, "pobj") is not None:
            plural = is_plural(verb.head)
            form = "included" if when == "past" else "include" if plural else "includes"
            return first, Clause(["these" if plural else "this", form, *words[1:]], verb, [])
        lemma = lemmas().get(verb.lower_)
        if (
            lemma is None
            or verb.head not in (clause.verb, child(clause.verb, "attr"))
            or verb.tag_ != "VBG"
            or child(clause.verb, "xcomp", "conj")
        ):
            continue
        if any(
            parse.tokens[at].tag_ == "VBG" and parse.tokens[at].dep_ in ("conj", "advcl")
            for at in clause.tokens
            if at != verb.i
        ):
            continue
        finite = finite_word(clause.verb)
        assert finite is not None
        perfect = when == "present" and finite.lemma_ == "have" and clause.verb.lemma_ != "have"
        if perfect or child(verb, "conj", "prt") is not None:
            continue
        if lemma in RESULTS and any(spelling(parse, piece) in ("his", "their", "its") for piece in words):
            continue
        subject: list[Piece] | None = ["this"] if lemma in RESULTS else subject_again(parse, first)
        if subject and (subject == ["this"] or finite.tag_ != "VBP"):
            return first, Clause([*subject, finite_form(lemma, when), *words[1:]], verb, subject)
    return None


def is_description(parse: Parse, phrase: Token) -> bool:
    """Whether the appositive says what the noun before it is, and is no item of a list."""
    span, noun = parse.extent(phrase), phrase.head
    one_of = parse.lower[span.start : span.start + 3] == ["one", "of", "the"] and is_name(noun)
    if phrase.dep_ != "appos" or not (phrase.pos_ == "NOUN" or one_of) or parse.word(span.start - 1) != ",":
        return False
    if not (one_of or parse.lower[span.start] in ("a", "an", "the")) or parse.word(span.stop) not in (",", ".", ";"):
        return False
    listed = noun.dep_ in ("conj", "appos") or child(noun, "conj", "cc") is not None
    listed = listed or sum(token.dep_ == "appos" and token.i not in parse.bracketed for token in noun.children) > 1
    if listed or phrase.lower_ == "number" or (not is_name(noun) and child(phrase, "conj", "cc") is not None):
        return False
    if parse.word(span.stop + 1) in ("and", "or") or child(phrase, "appos") is not None:
        return False
    return not any(
        token.dep_ == "conj" and (child(token, "det") is not None or "," in parse.lower[phrase.i : token.i])
        for token in phrase.children
    )


def _be(noun: Token, clause: Clause) -> str:
    past = tense(clause.verb) == "past" and clause.verb.lemma_ not in ("say", "tell", "add")
    return ("were" if past else "are") if is_plural(noun) else "was" if past else "is"


def final_appositive(parse: Parse, clause: Clause) -> Halves | None:
    """ "... X, a Y" gives "... X. X is a Y." """
    for phrase, first, words in _endings(parse, clause, "appos"):
        noun = phrase.head
        if not is_description(parse, phrase) or not is_name(noun) or _last_word(parse, first) != noun:
            continue
        if noun.dep_ == "pobj" and noun.head.head.pos_ not in ("VERB", "AUX"):
            continue
        name = repeated(parse, first, noun)
        if (
            name
            and length(parse, words) >= 4
            and (not is_plural(noun))
            and (not is_plural(phrase))
            and (is_thing(phrase) or tense(clause.verb) == "past")
        ):
            be = "is" if phrase.lower_ in PLACES else _be(noun, clause)
            return first, Clause([*name, be, *words], phrase, [])
    return None


def subject_aside(parse: Parse, clause: Clause) -> Halves | None:
    """ "X, who A, B" gives "X A. X B."; likewise "X, a Y, B" and "X, built in Y, B"."""
    noun = child(clause.verb, "nsubj", "nsubjpass")
    if noun is None or clause.subject is not None or is_quantified(noun) or noun.pos_ not in ("NOUN", "PROPN"):
        return None
    if clause.pieces[0] != parse.extent(noun).start or child(noun, "conj") is not None:
        return None
    asides = [
        head for head in noun.rights if head.i in clause.tokens and _follows_comma(parse, head) and head.dep_ != "punct"
    ]
    if len(asides) != 1 or any(token.dep_ == "ccomp" for token in clause.verb.lefts):
        return None
    head, span = asides[0], parse.extent(asides[0])
    if parse.word(span.stop) != "," or span.stop not in clause.tokens or span.start - 1 not in clause.tokens:
        return None
    named, words, rest = clause.before(span.start - 1), clause.within(span), clause.after(span.stop)
    again = subject_again(parse, clause)
    if not rest or not isinstance(rest[0], int) or parse.tokens[rest[0]].pos_ not in ("VERB", "AUX", "ADV"):
        return None
    if not parse.is_open(span.stop) or length(parse, words) < 3 or any(is_ranking(token) for token in noun.lefts):
        return None
    pronoun = child(head, *SUBJECTS)
    if head.dep_ == "relcl" and is_clause(head) and pronoun is not None and pronoun.i == span.start:
        if pronoun.lower_ not in ("which", "who") or parse.word(span.start + 1) == ",":
            return None
        finite = finite_word(head)
        if pronoun.lower_ == "which" and not is_plural(noun) and finite is not None and finite.tag_ != "VBP":
            again = ["it"]
        first = [*named, *words[1:]]
    elif (
        is_description(parse, head)
        and spelling(parse, named[0]) not in ("a", "an")
        and is_plural(head) == is_plural(noun)
    ):
        if clause.verb.lemma_ == "die":
            return None
        again = ["it"] if is_thing(head) and clause.verb.tag_ != "VBP" else again
        first = [*named, _be(noun, clause), *words]
    elif head.dep_ == "acl" and (be := _passive(head, clause.verb, is_plural(noun))) and child(head, "conj") is None:
        if parse.has(span, _BYGONE) or any(parse.tokens[at].pos_ != "ADV" for at in range(span.start, head.i)):
            return None
        first = [*named, be, *words]
    else:
        return None
    if again is None:
        return None
    return Clause(first, head, again), Clause([*again, *rest], clause.verb, again)


def opening_participle(parse: Parse, clause: Clause) -> Halves | None:
    """ "Born in Y, X did Z" gives "X was born in Y. X did Z." """
    verb, noun, front = parse.tokens[0], child(clause.verb, "nsubj", "nsubjpass"), opening(clause)
    if clause.pieces[0] != 0 or verb.dep_ != "advcl" or verb.head != clause.verb or noun is None or not front:
        return None
    be, again = _passive(verb, clause.verb, False), subject_again(parse, clause)
    if be is None or again is None or is_plural(noun) or child(verb, "conj") is not None:
        return None
    named = core(parse, clause, noun)
    if (be == "was") != (verb.lower_ in EVENTS) or child(noun, "prep") is not None:
        return None
    if front[-1] != parse.extent(verb).stop or named != clause.within(parse.extent(noun)) or len(named) > 6:
        return None
    first = [*named, f"{be} {verb.lower_}", *front[1:-1]]
    assert isinstance(named[-1], int)
    return Clause(first, verb, []), Clause([*again, *clause.after(named[-1])], clause.verb, again)


def place(parse: Parse, clause: Clause) -> Halves | None:
    """ "X is a small town in Y" gives "X is a small town. It is in Y."; ", with a Z" gives "It has a Z." """
    for head, first, words in _endings(parse, clause, "prep"):
        noun = child(clause.verb, "attr")
        if noun is None or clause.verb.lower_ not in ("is", "was") or not _is_plain(parse, first) or not is_thing(noun):
            continue
        if head.head not in (noun, clause.verb) or words[0] != head.i or embeds(parse, clause, len(parse.tokens)):
            continue
        if any(isinstance(at, int) and parse.tokens[at].pos_ == "VERB" for at in words):
            continue
        if head.lower_ == "with" and _follows_comma(parse, head) and parse.word(head.i + 1) in ("a", "an"):
            return first, Clause(["it", "has" if clause.verb.lower_ == "is" else "had", *words[1:]], head, [])
        located = head.lower_ in ("in", "on", "near") and noun.lower_ in PLACES and _last_word(parse, first) == noun
        if (
            located
            and _is_what_the_subject_is(clause, noun)
            and length(parse, words) >= 6
            and child(noun, "amod", "compound")
        ) and not parse.has(first.tokens, word_set("former largest major")):
            return first, Clause(["it", clause.verb.lower_, *words], head, [])
    return None
