"""How a new sentence refers back to a noun. Gender is never guessed."""

from spacy.tokens import Token

from .draft import Clause, Piece, spelling, stripped
from .syntax import SUBJECTS, Parse, child, finite_word, is_name, is_plural, word_set

PRONOUNS = word_set("he she it they we i you")
PLACES = word_set(
    """city town village commune municipality county district region province state country island area capital port
    school university college hospital museum park station airport building house church castle prison camp site
    suburb settlement valley home farm factory office hotel room"""
)
_THINGS = PLACES | word_set(
    """album song single film movie book novel series show episode game program programme magazine newspaper story poem
    play opera work piece painting river lake mountain road highway route line bridge tower railway street canal dam
    company organization agency bank club party league network channel service system software device machine engine
    car ship aircraft vehicle weapon instrument tool product drug medicine disease disorder syndrome virus cancer
    vaccine protein enzyme hormone acid gas chemical compound element metal mineral substance material cell organ
    muscle bone nerve gland brain heart skin blood liver pain fever test therapy surgery method process technique term
    word name language theory law act bill treaty plan project study report survey research event festival award prize
    war battle storm hurricane cyclone planet moon asteroid galaxy plant tree fruit food dish drink water oil sport
    style form type kind genus species family number rate price cost problem result effect design model website site
    app library track video record title flag symbol unit stadium temple palace center centre market industry economy
    climate attack campaign policy scheme idea fire land forest format standard code letter list season match race"""
)
# Nobody is founded or published.
_MADE = word_set("founded built established published located situated constructed opened written composed designed")
_THING_ENDINGS = ("tion", "sion", "ment", "ity", "ism", "ness", "sis", "itis", "ance", "ence", "ogy", "ture", "emia")
_QUANTIFIERS = word_set(
    """no some few many most several each every any all both either neither another other others one none much only more
    less fewer half such certain various numerous percent % majority number minority lot couple nobody everyone"""
)


def is_thing(noun: Token) -> bool:
    """Whether the noun is surely "it", by itself or by what the sentence says it is."""
    if is_plural(noun):
        return False
    if noun.tag_ == "NN" and (noun.lower_ in _THINGS or noun.lower_.endswith(_THING_ENDINGS)):
        return True
    kind = child(noun.head, "attr") if noun.dep_ == "nsubj" else None
    return kind is not None and is_thing(kind)


def is_quantified(noun: Token) -> bool:
    """Whether the phrase picks out no fixed group, so that saying it twice need not mean the same ones."""
    return noun.tag_ == "CD" or any(
        token.lower_ in _QUANTIFIERS
        or (token.dep_ == "nummod" and token.i < noun.i and not is_name(noun) and len(token) != 4)
        or token.lower_ == "or"
        for token in (noun, *noun.children)
    )


def core(parse: Parse, clause: Clause, noun: Token) -> list[Piece]:
    """The noun phrase up to its first comma or bracket."""
    pieces: list[Piece] = []
    for at in parse.extent(noun):
        if at > noun.i and parse.lower[at] in (",", "(", "[", "–", "—") and at not in parse.quoted:
            break
        if at in clause.tokens:
            pieces.append(at)
    return stripped(parse, pieces)


def repeated(parse: Parse, clause: Clause, noun: Token) -> list[Piece] | None:
    """A short phrase that names the noun again."""
    pieces = core(parse, clause, noun)
    if not pieces or noun.pos_ not in ("NOUN", "PROPN") or is_quantified(noun) or child(noun, "conj") is not None:
        return None
    if any(isinstance(at, int) and (not parse.is_open(at) or parse.tokens[at].pos_ == "ADV") for at in pieces):
        return None
    if is_name(noun) and pieces[-1] == noun.i and spelling(parse, pieces[0]) != "the":
        # "former president Ana Ruiz" is "Ana Ruiz" the second time.
        start = noun.i
        while start - 1 in pieces and is_name(parse.tokens[start - 1]):
            start -= 1
        if start - 1 in pieces and parse.tokens[start - 1].tag_ == "NN" and noun.i - start < 3:
            return list(range(start, noun.i + 1))
    if spelling(parse, pieces[0]) in ("a", "an"):
        return ["the", *pieces[1:]] if len(pieces) <= 3 and pieces[-1] == noun.i and not is_name(noun) else None
    if len(pieces) > 4 and spelling(parse, pieces[0]) == "the" and noun.i in pieces[:3] and noun.tag_ == "NN":
        # "the bridge over the Tay" is "the bridge" the second time.
        return pieces[: pieces.index(noun.i) + 1] if parse.word(noun.i + 1) != "of" else None
    return pieces if len(pieces) <= 4 else None


def subject_again(parse: Parse, clause: Clause) -> list[Piece] | None:
    """What stands for the clause's subject in the next sentence."""
    if clause.subject is not None:
        return clause.subject
    noun, finite = child(clause.verb, *SUBJECTS), finite_word(clause.verb)
    if noun is None or finite is None or noun.dep_ not in ("nsubj", "nsubjpass") or is_quantified(noun):
        return None
    if noun.lower_ == "it" and child(clause.verb, "ccomp", "xcomp") is not None and child(clause.verb, "acomp", "attr"):
        return None
    if noun.lower_ in PRONOUNS or noun.lower_ in ("this", "these"):
        return [noun.i] if noun.lower_ in ("i", "this") else ["they" if noun.lower_ == "these" else noun.lower_]
    singular_verb = finite.tag_ == "VBZ" or finite.lower_ == "was"
    plural_verb = finite.tag_ == "VBP" or finite.lower_ == "were"
    if noun.pos_ in ("NOUN", "PROPN") and (plural_verb or (noun.tag_ == "NNS" and not singular_verb)):
        return ["they"]
    if is_thing(noun):
        return ["it"]
    if is_name(noun) and child(clause.verb, "auxpass") and clause.verb.lower_ in _MADE:
        return ["it"]
    return repeated(parse, clause, noun)
