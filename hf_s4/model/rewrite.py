"""What simplifying one sentence gives."""

from dataclasses import dataclass

LEVELS = ("light", "medium", "strong")


@dataclass(frozen=True)
class Fact:
    """A number, name or negation, as the source spells it."""

    kind: str
    text: str


@dataclass(frozen=True)
class Rewrite:
    """A sentence and its simpler form.

    `dropped` holds the source's facts that `text` lacks, `refused` the reasons for which earlier candidates
    gave way, and `notice` why a sentence was handled in parts or left alone.
    """

    source: str
    text: str
    dropped: tuple[Fact, ...] = ()
    refused: tuple[str, ...] = ()
    notice: str | None = None
