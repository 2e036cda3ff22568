"""The guard's checks on grammar. Each gives its reasons for refusing a candidate, if any."""

from collections.abc import Iterator
from itertools import pairwise

from .edits import Edit, Piece
from .words import PAUSES, fold, word_set

_DANGLING = word_set("a an the and or but of than because which whose , ; (")
_SUBORDINATORS = word_set("which who although though while whereas because when")
_AUXILIARIES = word_set("is are was were be been has have had")
_PERSONS = word_set("i we you he she it they")
_DISAGREEMENTS = {
    **dict.fromkeys(("it", "this", "he", "she"), word_set("are were have do include")),
    **dict.fromkeys(("they", "these", "we"), word_set("is was has does includes")),
}


def fragments(edit: Edit) -> Iterator[str]:
    if edit.keeps_structure:
        return
    source = edit.source
    main = source.labelled("main")
    if main and main.isdisjoint(edit.kept):
        yield "loses the main verb"
    ending = fold(edit.pieces[-1].text)
    if ending not in (source.folded[-1], "."):
        yield "is a fragment: it has no end"
    for sentence in edit.sentences:
        if reason := _incomplete(sentence, tagged=source.labels is not None):
            yield f"is a fragment: {reason}"


def _incomplete(sentence: list[Piece], tagged: bool) -> str | None:
    texts = [piece.text for piece in sentence]
    if len(texts) < 3 or texts[-2] in _DANGLING or texts[0] in PAUSES:
        return "it starts or stops in mid-phrase"
    if texts.count("(") > texts.count(")"):
        return "it stops inside brackets"
    if tagged and not any(piece.finite for piece in sentence):
        return "a sentence has no verb"
    if tagged and sentence[0].finite and 0 not in sentence[0].covers:
        return "a sentence has no subject"
    return None


def broken_joints(edit: Edit) -> Iterator[str]:
    """Faults where two runs of the source meet, or meet a new word."""
    if edit.keeps_structure:
        return
    words = edit.source.folded
    for sentence in edit.sentences:
        for left, right in pairwise(sentence):
            if not left.covers and right.text in _DISAGREEMENTS.get(fold(left.text), ()):
                yield f"has a subject and verb that disagree: {left.text} {right.text}"
            if _changes_speaker(words, left, right):
                yield f"turns {words[0]!r} into {left.text!r}"
            skips_one = left.covers and right.covers and right.covers.start == left.covers.stop + 1
            if skips_one and words[left.covers.stop] in _AUXILIARIES:
                yield f"loses the verb {words[left.covers.stop]!r}"
        if _runs_on(edit, {at for piece in sentence for at in piece.covers}):
            yield "runs two clauses together"
        if _moves_too_far(sentence):
            yield "moves a phrase into another clause"


def _changes_speaker(words: list[str], left: Piece, right: Piece) -> bool:
    """After "We came and left", the second sentence's subject is "we" again."""
    goes_on = bool(right.covers) and words[right.covers.start - 1] in ("and", "but")
    return goes_on and not left.covers and words[0] in _PERSONS and fold(left.text) in _PERSONS - {words[0]}


def _runs_on(edit: Edit, home: set[int]) -> bool:
    """Whether one output sentence holds a main verb and a clause that has lost the word that joined it on."""
    finite, main = edit.source.labelled("finite"), edit.source.labelled("main") & home
    for at, word in enumerate(edit.source.folded):
        if at in edit.kept or at + 1 not in home:
            continue
        verb = min((position for position in finite if position > at), default=None)
        others = main - {verb} if word in _SUBORDINATORS else {m for m in main if m < at and word in ("and", "but")}
        if verb in home and others:
            return True
    return False


def _moves_too_far(sentence: list[Piece]) -> bool:
    """An opening phrase may move to the end of a single clause only: further on, it would date something else."""
    copied = [piece for piece in sentence if piece.covers]
    moved = next((at for at, piece in enumerate(copied) if at and piece.covers.start == 0), 0)
    passed = copied[:moved]
    return sum(piece.finite for piece in passed) > 1 or any(piece.text == "," for piece in passed[-8:-2])
