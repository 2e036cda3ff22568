"""What every metric returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hf_s4 import __version__

# Sentences worked on at a time, which bounds the memory of the intermediate arrays.
BATCH = 1024


@dataclass(frozen=True)
class Score:
    """A corpus `score`, one value a sentence in `scores`, related corpus figures in `details`, and the settings."""

    name: str
    score: float
    scores: list[float] = field(repr=False)
    signature: str
    details: Mapping[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {self.name: self.score, **self.details, "scores": self.scores, "signature": self.signature}


def signature(**settings: object) -> str:
    """The settings that two scores must share to be comparable, written as sacreBLEU writes them."""
    return "|".join(f"{name}:{value}" for name, value in {**settings, "version": __version__}.items())


def mean_score(name: str, values: np.ndarray, settings: str, **details: Any) -> Score:
    """The result of a metric whose corpus score is the mean over sentences."""
    return Score(name, float(values.mean()), values.tolist(), settings, details)


def in_batches(measure: Callable[..., np.ndarray], *columns: Sequence[Any]) -> np.ndarray:
    """Apply `measure` to parallel lists a batch at a time, and join the rows it gives."""
    starts = range(0, len(columns[0]), BATCH)
    return np.concatenate([measure(*(column[start : start + BATCH] for column in columns)) for start in starts])


def ratio(above: Any, below: Any, otherwise: float = 0.0) -> np.ndarray:
    """`above / below` element by element, and `otherwise` where `below` is zero."""
    above, below = np.broadcast_arrays(above, below)
    return np.divide(above, below, out=np.full(above.shape, otherwise, float), where=below != 0)


def f1(precision: np.ndarray, recall: np.ndarray) -> np.ndarray:
    return ratio(2 * precision * recall, precision + recall)
