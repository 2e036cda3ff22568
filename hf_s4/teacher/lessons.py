"""Training rows: each sentence under one or two policies."""

import random
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc

from hf_s4.model.substitutes import Substitutes
from hf_s4.model.words import fold, split_words

from .corpus import stable_hash
from .draft import CLOSED_CLASS
from .rewriting import Lesson, Policy, rewrite
from .swaps import choose_swaps
from .syntax import Parse
from .tags import word_tags

POLICY_SHARES = {
    Policy(1, 2): 40,
    Policy(1, 1): 18,
    Policy(1, 3): 22,
    Policy(1, 0): 6,
    Policy(0, 0): 5,
    Policy(0, 1): 2,
    Policy(0, 2): 4,
    Policy(0, 3): 3,
}
# Of the rows in which nothing happens, this share is kept, which makes them about a fifth of all rows.
_UNCHANGED_SHARE = 0.42
# These fire so often that one row a sentence teaches them.
_COMMON = frozenset(["brackets", "connectives", "clauses", "minor_adverbs", "minor_adjectives", "padding"])


def _is_writable(parse: Parse, target: str, substitutes: Substitutes) -> bool:
    """Whether the model could write this, having only the source's words, its offers and closed-class words."""
    words = [word.text for word in parse.words]
    new = {fold(word.text) for word in split_words(target)} - {*map(fold, words), *CLOSED_CLASS, ".", ",", "'s"}
    if new:
        offered = " ".join(option.simple for offer in substitutes.offers(words) for option in offer.options)
        new -= {fold(word.text) for word in split_words(offered)}
    return not new


def _lessons(parse: Parse, substitutes: Substitutes) -> dict[Policy, Lesson]:
    chance = random.Random(stable_hash(parse.text))
    swaps = choose_swaps(parse.doc, substitutes)
    first, *others = dict.fromkeys(chance.choices(list(POLICY_SHARES), list(POLICY_SHARES.values()), k=3))
    lessons = {first: rewrite(parse, first, swaps)}
    for policy in others:
        lesson = rewrite(parse, policy, swaps)
        if lesson.text != lessons[first].text and (lesson.rules | lessons[first].rules) - _COMMON:
            return {**lessons, policy: lesson}
    return lessons if lessons[first].text != parse.text or chance.random() < _UNCHANGED_SHARE else {}


def training_rows(docs: Iterable[Doc], substitutes: Substitutes) -> Iterator[dict[str, Any]]:
    """The rows for these parses. A sentence's rows depend on nothing but that sentence."""
    for doc in docs:
        parse = Parse(doc)
        lessons = _lessons(parse, substitutes)
        tags = word_tags(parse) if lessons else []
        for policy, lesson in lessons.items():
            if _is_writable(parse, lesson.text, substitutes):
                yield {"complex": parse.text, "simple": lesson.text, **policy._asdict(), "tags": tags}
