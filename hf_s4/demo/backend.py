"""What the page's controls do."""

from pathlib import Path
from typing import NamedTuple

from hf_s4.checkpoints import load_checkpoint
from hf_s4.demo import views
from hf_s4.errors import InputError
from hf_s4.model.rewrite import Rewrite
from hf_s4.quality import load_estimator
from hf_s4.simplifier import Simplifier
from hf_s4.simplifier.markup import readable
from hf_s4.study.attention import attention_map

MAX_CHARACTERS = 50_000


class Result(NamedTuple):
    """`readability` and `changes` are HTML."""

    text: str
    readability: str
    changes: str
    rewrites: list[Rewrite]


class Backend:
    def __init__(self, model: str | Path | None = None, device: str | None = None) -> None:
        self._simplifier = Simplifier(model, device)
        self._checkpoint = load_checkpoint(model)
        self._estimator = load_estimator()

    def simplify(self, text: str, level: str) -> Result:
        """A user's mistake comes back as a message where the figures would be."""
        try:
            _check(text)
            parts = list(self._simplifier.stream(text, level))
            rewrites = [rewrite for part in parts for rewrite in part.rewrites if rewrite.source]
            changes = views.changes(list(map(self._rated, rewrites)))
        except InputError as error:
            return Result("", views.message(str(error)), "", [])
        return Result("".join(part.text for part in parts), views.readability(rewrites), changes, rewrites)

    def attention(self, rewrite: Rewrite, level: str) -> str:
        """SVG along the text that the page shows, which may not be the network's first choice."""
        try:
            return attention_map(*self._checkpoint, readable(rewrite.source), readable(rewrite.text), level=level)
        except InputError as error:
            return views.message(f"No map: {error}.")

    def _rated(self, rewrite: Rewrite) -> views.Rated:
        if rewrite.text == rewrite.source:
            return views.Rated(rewrite, None)
        return views.Rated(rewrite, self._estimator.estimate_pair(readable(rewrite.source), readable(rewrite.text)))


def _check(text: str) -> None:
    if not text.strip():
        raise InputError("Type or paste some English text first.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"This page takes up to {MAX_CHARACTERS:,} characters, and the text has {len(text):,}. "
            "hf-s4 simplify --input FILE takes any length."
        )
