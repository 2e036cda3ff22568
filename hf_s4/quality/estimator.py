"""Turns the evidence about a pair into a score and a label on each criterion."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hf_s4.quality.forest import Forest
from hf_s4.quality.inspector import Evidence, Inspector
from hf_s4.quality.labels import CRITERIA, LABELS
from hf_s4.scoring.checks import as_pairs

# The share of a score that is lost when the output is certainly broken, and when it is certainly falsified, and the
# power of the probability by which that loss is weighed. A high power spares all but the sure cases.
_LOSSES = {
    "grammaticality": (0.7, 0.0, 30),
    "meaning": (0.3, 0.5, 30),
    "simplicity": (0.2, 0.0, 30),
    "overall": (0.4, 0.2, 1),
}
_SURE_BROKEN, _SURE_FALSIFIED = 0.9, 0.95


@dataclass(frozen=True)
class Rating:
    """`label` is good, ok or bad. `score` runs from 0 to 1, and higher is better."""

    label: str
    score: float


@dataclass(frozen=True)
class Estimate:
    """The ratings of one pair, and in `faults` the reasons to distrust it, if any."""

    grammaticality: Rating
    meaning: Rating
    simplicity: Rating
    overall: Rating
    faults: tuple[str, ...]

    @property
    def ratings(self) -> dict[str, Rating]:
        return {criterion: getattr(self, criterion) for criterion in CRITERIA}


class Head(NamedTuple):
    """The mean of a linear model and a forest, fitted to people's grades. Ok and good begin at the two `cuts`."""

    inputs: list[str]
    weights: dict[str, float]
    bias: float
    forest: Forest
    cuts: tuple[float, float]

    def score(self, criterion: str, evidence: Evidence) -> float:
        """Labelled sets hold few badly damaged outputs, so the detectors and rules scale the score down."""
        if evidence.empty:
            return 0.0
        features = evidence.features
        linear = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        trees = self.forest.predict(np.array([features[name] for name in self.inputs], np.float32))
        if_broken, if_falsified, power = _LOSSES[criterion]
        kept = 1 - if_broken * features["broken"] ** power
        kept *= 1 - if_falsified * features["falsified"] ** power
        if evidence.faults and if_falsified:
            kept *= 0.8 * self.cuts[0]
        return float(min(max((linear + trees) / 2, 0.02), 1) * kept)

    def grade(self, score: float) -> int:
        return sum(score >= cut for cut in self.cuts)


@dataclass(frozen=True, repr=False)
class Estimator:
    """Get one from `load_estimator` or `train_estimator`."""

    inspector: Inspector
    heads: Mapping[str, Head]

    def estimate(self, sources: Iterable[str], predictions: Iterable[str]) -> list[Estimate]:
        return list(map(self.estimate_pair, *as_pairs(sources, predictions)))

    def estimate_pair(self, source: str, prediction: str) -> Estimate:
        evidence = self.inspector.inspect(source, prediction)
        ratings = {}
        for criterion in CRITERIA:
            head = self.heads[criterion]
            score = round(head.score(criterion, evidence), 4)
            evidence.note(criterion, score)
            ratings[criterion] = Rating(LABELS[head.grade(score)], score)
        return Estimate(**ratings, faults=_reasons(evidence))


def _reasons(evidence: Evidence) -> tuple[str, ...]:
    if evidence.empty:
        return ("the output is empty",)
    reasons = list(evidence.faults)
    if evidence.features["broken"] > _SURE_BROKEN:
        reasons.append("the grammar looks broken")
    elif evidence.features["falsified"] > _SURE_FALSIFIED and not reasons:
        reasons.append("it seems to say something that the source does not")
    return tuple(reasons)
