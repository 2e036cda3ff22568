"""What every alignment method returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    """Sentences of the two documents that say the same thing.

    `complex` and `simple` are ascending 0-based indices, and no sentence is in two links. `score` runs from 0 to 1
    for the flexible and semantic methods, and is BLEU from 0 to 100 for the paper's.
    """

    complex: list[int]
    simple: list[int]
    score: float
