"""Which of the offered substitutes the teacher takes.

The choice rests on an entry's kind and the parse alone, since the model sees no more and must learn it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hf_s4.model.substitutes import Substitutes
from hf_s4.model.words import split_words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_VERB_TAGS = {"VB": "VB", "VBP": "VB", "VBZ": "VBZ", "VBD": "VBD", "VBN": "VBN", "VBG": "VBG"}


class Swap(NamedTuple):
    """Characters `start` to `end` of a text, and the lower-case words that replace them."""

    start: int
    end: int
    text: str


def choose_swaps(doc: Doc, substitutes: Substitutes) -> list[Swap]:
    """For each offer in a parsed sentence, the first option whose kind the parse confirms."""
    words = split_words(doc.text)
    swaps = []
    for offer in substitutes.offers([word.text for word in words]):
        start, end = words[offer.start].start, words[offer.end - 1].end
        span = doc.char_span(start, end, alignment_mode="expand")
        if span is None:
            continue
        kinds = _kinds(span)
        chosen = next((option for option in offer.options if option.kind in kinds), None)
        if chosen:
            swaps.append(Swap(start, end, chosen.simple))
    return swaps


def _kinds(span: Span) -> set[str]:
    """Every kind that a phrase has. A verb phrase is judged by its first word, a noun or adjective by its last."""
    first, last = span[0], span[-1]
    kinds = {"any"} | _verb_kinds(first)
    if last.pos_ == "NOUN" and last.dep_ != "compound":
        kinds.add("noun")
    if last.pos_ == "ADJ" or (last.pos_ == "VERB" and _modifies_noun(last)):
        kinds.add("adjective")
    if last.pos_ == "ADV":
        kinds.add("adverb")
    if last.dep_ != "amod" and any(child.dep_ in ("pobj", "pcomp") for child in last.children):
        kinds.add("preposition")
    opens_clause = first.i == 0 or first.nbor(-1).text == ";"
    if last.dep_ == "mark" or (opens_clause and last.text == ","):
        kinds.add("conjunction")
    return kinds


def _modifies_noun(token: Token) -> bool:
    return token.dep_ in ("amod", "compound") and token.i < token.head.i


def _verb_kinds(verb: Token) -> set[str]:
    """The verb's form, alone and with its transitivity.

    A verb with a clause for its complement ("showed that", "began to") is neither "+obj" nor "-obj".
    """
    form = _VERB_TAGS.get(verb.tag_)
    if form is None or _modifies_noun(verb):
        return set()
    children = {child.dep_ for child in verb.children if child.i > verb.i or child.dep_ != "ccomp"}
    if children & {"ccomp", "xcomp", "oprd", "acomp"}:
        return {form}
    passive = form == "VBN" and not any(child.dep_ == "aux" and child.lemma_ == "have" for child in verb.children)
    transitive = passive or bool(children & {"dobj", "auxpass"})
    return {form, form + ("+obj" if transitive else "-obj")}
