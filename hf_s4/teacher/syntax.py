"""Questions that the rules ask of a parse."""

import re
from collections.abc import Collection, Iterable

from spacy.tokens import Doc, Token

from hf_s4.model.words import is_verbatim, quoted, split_words, word_set

NEGATIONS = word_set(
    "not n't n’t no never none nothing nobody neither nor without hardly scarcely rarely seldom cannot nowhere barely"
)
CONDITIONS = word_set("if unless except provided whether whenever otherwise assuming excluding depending")
HEDGES = word_set(
    "according allegedly reportedly supposedly apparently possibly probably perhaps maybe presumably purportedly likely"
)
# Beside one of these, every modifier narrows a claim: "the first woman to win in Paris".
RANKINGS = word_set("only first second third fourth fifth last sole all every each any few most least same next")
REPORTING = word_set(
    """say tell claim believe think argue suggest report state add warn write note explain insist allege deny hope fear
    suppose assume estimate predict feel consider suspect seem appear ask admit assert maintain speculate propose"""
)
BE = word_set("is are was were")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_ADDRESSING = word_set(
    "you your must should shall please dose doses dosage overdose warning avoid contraindicated adverse deadline"
)
_DOSE = re.compile(r"\d\s?(?:mg|mcg|[µμ]g|ml|iu|tablets?|capsules?)\b|side[ -]effect", re.IGNORECASE)
FINITE = ("VBZ", "VBD", "VBP", "MD")


class Parse:
    """A parsed sentence, with the tokens that stand in quotation marks or brackets or must be kept verbatim."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.tokens: list[Token] = list(doc)
        self.text: str = doc.text
        self.lower: list[str] = [token.lower_ for token in self.tokens]
        self._labels = [token.dep_ for token in self.tokens]
        self.root: Token = self.tokens[self._labels.index("ROOT")]
        self.words = split_words(self.text)
        self.quoted: set[int] = self._single_quoted()
        self.verbatim: set[int] = set()
        for word, inside in zip(self.words, quoted([word.text for word in self.words]), strict=True):
            if inside or is_verbatim(word.text):
                tokens = doc.char_span(word.start, word.end, alignment_mode="expand")
                (self.quoted if inside else self.verbatim).update(range(tokens.start, tokens.end))
        self.brackets: list[range] = []
        opened = []
        for at, mark in enumerate(self.lower):
            if mark in ("(", "["):
                opened.append(at)
            elif mark in (")", "]") and opened:
                self.brackets.append(range(opened.pop(), at + 1))
        self.bracketed = {at for span in self.brackets for at in span}
        # An order, a rule or advice to the reader, in which any detail may matter.
        self.instructs: bool = (
            not _ADDRESSING.isdisjoint(self.lower)
            or _DOSE.search(self.text) is not None
            or (self.root.tag_ == "VB" and child(self.root, *SUBJECTS) is None)
        )

    def find(self, words: Collection[str]) -> list[Token]:
        """The tokens that are one of these lower-case words."""
        return [token for token, word in zip(self.tokens, self.lower, strict=True) if word in words]

    def labelled(self, *labels: str) -> list[Token]:
        """The tokens with one of these dependency labels."""
        return [token for token, label in zip(self.tokens, self._labels, strict=True) if label in labels]

    def _single_quoted(self) -> set[int]:
        marks = [at for at, word in enumerate(self.lower) if word == "'"]
        opening = [at for at in marks if at == 0 or self.tokens[at - 1].whitespace_]
        return set(range(opening[0] + 1, marks[-1])) if opening else set()

    def is_open(self, at: int) -> bool:
        """Whether a sentence may be cut at this token."""
        return at not in self.quoted and at not in self.bracketed and at not in self.verbatim

    def has(self, span: Iterable[int], words: frozenset[str]) -> bool:
        return any(self.lower[at] in words for at in span)

    def word(self, at: int) -> str:
        """The token in lower case, or "" past either end."""
        return self.lower[at] if 0 <= at < len(self.lower) else ""

    def extent(self, head: Token) -> range:
        """The tokens of the phrase that `head` heads, without the commas and stops at its edges."""
        start, stop = head.left_edge.i, head.right_edge.i + 1
        while start < head.i and self.lower[start] in ",;:–—--":
            start += 1
        while stop - 1 > head.i and self.lower[stop - 1] in ",;:.!?–—--":
            stop -= 1
        return range(start, stop)


def child(head: Token, *labels: str) -> Token | None:
    return next((token for token in head.children if token.dep_ in labels), None)


def auxiliaries(verb: Token) -> list[Token]:
    return [token for token in verb.lefts if token.dep_ in ("aux", "auxpass")]


def finite_word(verb: Token) -> Token | None:
    """The word that carries the clause's tense: its first auxiliary, or else the verb."""
    first = [*auxiliaries(verb), verb][0]
    return first if first.tag_ in FINITE else None


def tense(verb: Token) -> str | None:
    """ "past" or "present"; None for a modal or a verb that is not finite."""
    finite = finite_word(verb)
    return None if finite is None or finite.tag_ == "MD" else "past" if finite.tag_ == "VBD" else "present"


def is_clause(verb: Token) -> bool:
    """Whether the verb is finite and follows a subject of its own."""
    subject, finite = child(verb, *SUBJECTS), finite_word(verb)
    return subject is not None and finite is not None and subject.i < finite.i


def is_name(token: Token) -> bool:
    return token.tag_ in ("NNP", "NNPS") and token.text[0].isupper()


def is_plural(noun: Token) -> bool:
    return noun.tag_ in ("NNS", "NNPS") or noun.lower_ in ("they", "we", "these") or child(noun, "conj") is not None


def is_ranking(token: Token) -> bool:
    return token.lower_ in RANKINGS or token.tag_ in ("JJS", "RBS") or (token.like_num and token.tag_ == "JJ")
