"""The parts of the page as HTML. The template escapes every text."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader

from hf_s4.model.rewrite import Rewrite
from hf_s4.quality import Estimate
from hf_s4.simplifier.views import Tally, differences

FOLDER = Path(__file__).parent
# The label, the field of `Counts`, and 1 if a higher figure is easier.
_FIGURES = (
    ("Reading ease", "flesch", 1),
    ("Grade level", "grade_level", -1),
    ("Words a sentence", "words_per_sentence", -1),
)


class Rated(NamedTuple):
    """A sentence that was left as it was has no estimate."""

    rewrite: Rewrite
    estimate: Estimate | None


@cache
def _macros() -> Any:
    return (
        Environment(loader=FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True)
        .get_template("parts.html")
        .module
    )


def message(text: str) -> str:
    return str(_macros().message(text))


def readability(rewrites: Sequence[Rewrite]) -> str:
    tally = Tally()
    for rewrite in rewrites:
        tally.add(rewrite)
    if not tally.before.words:
        return message("Found no prose to simplify.")
    figures = []
    for label, field, easier in _FIGURES:
        before, after = (round(getattr(counts, field), 1) for counts in (tally.before, tally.after))
        trend = "same" if before == after else "easier" if (after - before) * easier > 0 else "harder"
        figures.append((label, before, after, trend))
    return str(_macros().readability(figures, tally))


def changes(sentences: Sequence[Rated]) -> str:
    rows = [(rewrite, _runs(rewrite), estimate) for rewrite, estimate in sentences]
    return str(_macros().changes(rows)) if rows else ""


def _runs(rewrite: Rewrite) -> list[tuple[str, str, str]]:
    """Each piece's kind, the space before it (which stays outside the mark) and its words."""
    pieces = differences(rewrite.source, rewrite.text)
    return [(kind, piece[: len(piece) - len(piece.lstrip())], piece.lstrip()) for kind, piece in pieces]
