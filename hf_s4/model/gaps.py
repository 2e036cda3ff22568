"""The guard's checks on the stretches that a candidate leaves out."""

from collections.abc import Iterator
from itertools import groupby

from .edits import Edit
from .words import PAUSES, word_set

_LONG = 4  # shorter gaps are fillers and labels, such as "the city of"
_INSTRUCTING = word_set("you your must should shall")
_HANGING = word_set(
    "( [ — – - -- which who whom whose where when that what while because although though as after before since"
)
_RESUMING = PAUSES | word_set("and but")


def careless_gaps(edit: Edit) -> Iterator[str]:
    """What goes must be an aside that ends where a phrase ends, and no part of a condition or an instruction."""
    if edit.keeps_structure:
        return
    words = edit.source.folded
    for kept, run in groupby(range(len(words)), edit.kept.__contains__):
        gap = list(run)
        if kept:
            continue
        start, end = gap[0], gap[-1] + 1
        if sum(words[at] not in PAUSES for at in gap) < _LONG:
            if len(gap) > 2 and words[start] == words[end - 1] == "," and words[end : end + 1] in (["and"], ["or"]):
                yield "drops an item of a list"
            continue
        verb = min(edit.source.labelled("finite").intersection(gap), default=None)
        if verb is not None and _HANGING.isdisjoint(words[start:verb]):
            yield "drops a clause that is no aside"
        if not _INSTRUCTING.isdisjoint(words):
            yield "drops part of an instruction"
        opening = next((word for word in reversed(words[: start + 1]) if word in (*PAUSES, "if", "unless")), "")
        if opening in ("if", "unless"):
            yield f"drops part of the condition after {opening!r}"
        closed = start == 0 or end == len(words) or words[end - 1] in PAUSES or words[end] in _RESUMING
        if not closed and not _is_reworded(edit, start):
            yield "skips into the middle of a phrase"


def _is_reworded(edit: Edit, start: int) -> bool:
    """Whether new words stand where the gap begins."""
    after = next((at + 1 for at, piece in enumerate(edit.pieces) if start - 1 in piece.covers[-1:]), 0)
    return any(not piece.covers and piece.text not in PAUSES for piece in edit.pieces[after : after + 1])
