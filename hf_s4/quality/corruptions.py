"""Sound edits, and the kinds of damage that neural and rule-based simplifiers do, for training the detectors."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from hf_s4.quality.fluency import AUXILIARIES, Reading
from hf_s4.quality.polarity import NEGATIONS
from hf_s4.quality.tagger import FINITE, OPEN
from hf_s4.quality.tokens import is_word, stem, word_set
from hf_s4.vectors import load_vectors

_PREPOSITIONS = word_set("in on at for with from by during after near")
_STRAY = ["the", "a", "of", "to", "and", "in", "is", "was", "that", "which", "it", "as", "by", "with"]


class Editor(NamedTuple):
    """Edits `text`, taking foreign words from `others`. An edit gives tokens, or None where it does not apply."""

    text: Reading
    others: Sequence[Reading]
    random: Random

    def pick(self, wanted: Callable[[int], bool], text: Reading | None = None) -> int | None:
        """A random position that is wanted, before the final stop."""
        places = [at for at in range(len((text or self.text).tokens) - 1) if wanted(at)]
        return self.random.choice(places) if places else None

    def put(self, at: int | None, length: int, *tokens: str) -> list[str] | None:
        """The text with `tokens` in place of `length` tokens from `at`. The final stop stays."""
        old = self.text.tokens
        return None if at is None else [*old[:at], *tokens, *old[min(at + length, len(old) - 1) :]]

    def foreign(self, tag: str) -> list[str]:
        """Words with that tag that the text lacks."""
        found = (
            token
            for other in self.random.choices(self.others, k=40)
            for token, word, its_tag in zip(other.tokens[1:], other.words[1:], other.tags[1:], strict=True)
            if its_tag == tag and word not in self.text.words and word not in AUXILIARIES
        )
        return list(found)


Edit = Callable[[Editor], list[str] | None]


def drop_aside(editor: Editor) -> list[str] | None:
    words, tags = editor.text.words, editor.text.tags
    start = editor.pick(
        lambda at: (
            words[at] == "("
            or (
                words[at] == ","
                and (words[at + 1] in ("which", "who", "a", "an", "including") or tags[at + 1] == "VBN")
            )
        )
    )
    if start is None:
        return None
    closers = ")" if words[start] == "(" else ",."
    end = next((at for at in range(start + 1, len(words)) if words[at] in closers), None)
    if end is None or (words[end] == "." and FINITE.isdisjoint(tags[:start])):
        return None
    return editor.put(start, end - start + (words[end] != "."))


def drop_modifier(editor: Editor) -> list[str] | None:
    words, tags = editor.text.words, editor.text.tags
    return editor.put(
        editor.pick(
            lambda at: (
                (tags[at] == "RB" and words[at].endswith("ly") and is_word(words[at + 1]))
                or (tags[at : at + 2] in (["JJ", "NN"], ["JJ", "NNS"]) and words[at - 1] in ("the", "of"))
            )
        ),
        1,
    )


def drop_opening(editor: Editor) -> list[str] | None:
    words, tags = editor.text.words, editor.text.tags
    comma = words.index(",") if "," in words else 0
    sound = comma and tags[0] in ("IN", "RB") and tags[comma + 1] in ("DT", "PRP") and FINITE & set(tags[comma:])
    return editor.put(0, comma + 1) if sound else None


def drop_ending(editor: Editor) -> list[str] | None:
    """Stop after a noun, before a further clause or phrase."""
    words, tags = editor.text.words, editor.text.tags
    openers = {"because", "while", "when", "after", "during", "although", "but", "where", "which", "before", "until"}

    def is_break(at: int) -> bool:
        plain = at > 5 and not FINITE.isdisjoint(tags[:at]) and {"(", "WDT", "WP", "WRB", "-LRB-"}.isdisjoint(tags[:at])
        return plain and tags[0] != "IN" and tags[at - 1].startswith("NN") and words[at + (words[at] == ",")] in openers

    return editor.put(editor.pick(is_break), len(words))


def lost_verb(editor: Editor) -> list[str] | None:
    return editor.put(editor.pick(lambda at: editor.text.tags[at] in FINITE), 1)


def lost_word(editor: Editor) -> list[str] | None:
    tags = editor.text.tags
    return editor.put(
        editor.pick(lambda at: tags[at] in ("IN", "TO", "CC", "WDT") or tags[at - 1 : at + 2] == ["DT", "NN", "IN"]), 1
    )


def lost_span(editor: Editor) -> list[str] | None:
    """Cut from inside one phrase to inside another."""
    tags, length = editor.text.tags, editor.random.randint(2, 7)
    start = editor.pick(
        lambda at: (
            0 < at < len(tags) - length - 1 and tags[at] != tags[at + length] and tags[at] not in (",", "IN", "CC")
        )
    )
    return editor.put(start, length)


def fragment(editor: Editor) -> list[str] | None:
    text = editor.text
    verb = next((at for at, tag in enumerate(text.tags) if tag in FINITE), 0)
    match editor.random.randrange(4):
        case 0 if verb > 1:
            return editor.put(verb - (text.words[verb - 1] == ","), len(text.words))
        case 1 if verb:
            return editor.put(0, verb + editor.random.randrange(2))
    dangling = editor.pick(lambda at: at > 1 and text.tags[at - 1] in ("DT", "IN", "TO", "JJ", "CC", *FINITE))
    return editor.put(dangling, len(text.words))


def bad_split(editor: Editor) -> list[str] | None:
    """End a sentence where no new one begins, with or without a made-up subject."""
    words, tags = editor.text.words, editor.text.tags
    verb = next((at for at, tag in enumerate(tags) if tag in FINITE), 0)
    at = editor.pick(
        lambda at: (
            (1 < at <= verb and words[at] in (",", words[verb]))
            or (at > verb and words[at] in (",", "and") and FINITE.isdisjoint(tags[at:]))
        )
    )
    if at is None:
        return None
    subject = editor.random.choice([[], ["It"], ["It", "is"]][: 3 if at <= verb else 2])
    return editor.put(at, words[at] in (",", "and"), ".", *subject)


def run_on(editor: Editor) -> list[str] | None:
    words, tags = editor.text.words, editor.text.tags
    joins = (".", "which", "who", "where", "when", "while", "because", "but", "and")
    at = editor.pick(lambda at: words[at] in joins and FINITE & set(tags[:at]) and FINITE & set(tags[at : at + 5]))  # type: ignore[arg-type,return-value]
    comma = at is not None and words[at - 1] == ","
    return None if at is None else editor.put(at - comma, 1 + comma)


def repetition(editor: Editor) -> list[str] | None:
    tokens, length = editor.text.tokens, editor.random.choice([1, 2, 3, 4, 6, 9])
    start = editor.pick(lambda at: at + length < len(tokens) and is_word(tokens[at]))
    if start is None:
        return None
    again = [*editor.random.choice([[], [], ["and"], [","], ["of"]]), *tokens[start : start + length]]
    at = editor.random.choice([start + length, start + length, len(tokens) - 1])
    return editor.put(at, 0, *again * editor.random.choice([1, 1, 1, 2, 4]))


def word_salad(editor: Editor) -> list[str] | None:
    tokens, length = editor.text.tokens[:-1], editor.random.choice([3, 4, 6, 100])
    start = editor.random.randrange(max(1, len(tokens) - length))
    span = tokens[start : start + length]
    shuffled = editor.random.sample(span, len(span))
    return editor.put(start, length, *shuffled[: editor.random.choice([100, max(3, len(span) // 2)])])


def wrong_form(editor: Editor) -> list[str] | None:
    words = editor.text.words
    at = editor.pick(lambda at: editor.text.tags[at].startswith("VB") and words[at] not in AUXILIARIES)
    if at is None:
        return None
    endings = ("ing", "ion") if editor.text.tags[at] in FINITE else ("ing", "s", "es", "", "e", "ed")
    forms = [words[at][:cut] + ending for cut in (-3, -2, -1, 99) for ending in endings]
    known = [
        form for form in forms if form != words[at] and stem(form) == stem(words[at]) and load_vectors().find(form)
    ]
    return editor.put(at, 1, editor.random.choice(known)) if known else None


def stray_word(editor: Editor) -> list[str] | None:
    return editor.put(editor.pick(lambda at: True), editor.random.randrange(2), editor.random.choice(_STRAY))


def swapped_number(editor: Editor) -> list[str] | None:
    at = editor.pick(lambda at: editor.text.words[at][0].isdigit())
    numbers = [token for token in editor.foreign("CD") if token[0].isdigit()]
    return editor.put(at, 1, editor.random.choice(numbers)) if numbers else None


def swapped_name(editor: Editor) -> list[str] | None:
    at = editor.pick(lambda at: editor.text.tags[at] == "NNP" and editor.text.tokens[at].istitle())
    others = [token for token in editor.foreign("NNP") if token.istitle()]
    return editor.put(at, 1, editor.random.choice(others)) if others else None


def flipped_negation(editor: Editor) -> list[str] | None:
    words, tags = editor.text.words, editor.text.tags
    if NEGATIONS.intersection(words):
        return editor.put(editor.pick(lambda at: words[at] in ("not", "n't", "never", "no")), 1)
    at = editor.pick(lambda at: tags[at] == "MD" or words[at] in ("is", "are", "was", "were"))
    return None if at is None else editor.put(at + 1, 0, "not")


def invented_phrase(editor: Editor) -> list[str] | None:
    """Add a phrase or a whole sentence from elsewhere, or end with one in place of the true ending."""
    other, words, tags = editor.random.choice(editor.others), editor.text.words, editor.text.tags
    if editor.random.random() < 0.15:
        return editor.random.choice([[], editor.text.tokens]) + other.tokens
    start = editor.pick(lambda at: other.words[at] in _PREPOSITIONS, other)
    if start is None:
        return None
    ends = [
        at for at in range(start + 3, len(other.words)) if other.tags[at - 1][:2] == "NN" and other.tags[at] not in OPEN
    ]
    places = [
        at for at in range(1, len(words)) if tags[at - 1] in OPEN and (words[at] in _PREPOSITIONS or words[at] == ".")
    ]
    if not (ends and places):
        return None
    phrase = [other.words[start], *other.tokens[start + 1 : editor.random.choice(ends[:2])]]
    return editor.put(editor.random.choice(places), editor.random.choice([0, 0, len(words)]), *phrase)


def wrong_word(editor: Editor) -> list[str] | None:
    """Put in a word of the same class: one of the nearest of a random handful, so related but seldom a synonym."""
    text, table = editor.text, load_vectors()
    at = editor.pick(
        lambda at: (
            text.tags[at] in ("NN", "NNS", "JJ", "VBN", "VBD", "VBG", "VB")
            and text.words[at] in table.index
            and text.words[at] not in AUXILIARIES
        )
    )
    if at is None:
        return None
    options = [word for word in editor.foreign(text.tags[at]) if word in table.index][: editor.random.choice([3, 30])]
    if not options:
        return None
    vectors = table.vectors([table.index[word] for word in (text.words[at], *options)])
    nearness = vectors[1:] @ vectors[0] / (vectors[1:] ** 2).sum(1) ** 0.5
    return editor.put(at, 1, options[nearness.argmax()])


SOUND: tuple[Edit, ...] = (drop_aside, drop_modifier, drop_opening, drop_ending)
BREAKING: tuple[Edit, ...] = (
    lost_verb, lost_word, lost_span, fragment, bad_split, run_on, repetition, word_salad, wrong_form, stray_word,
)  # fmt: skip
FALSIFYING: tuple[Edit, ...] = (swapped_number, swapped_name, flipped_negation, invented_phrase, wrong_word)
