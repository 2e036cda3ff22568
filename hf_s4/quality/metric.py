"""Quality estimation as plain functions."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from hf_s4.quality.estimator import Estimate, Estimator
from hf_s4.quality.labels import CRITERIA
from hf_s4.quality.storage import fingerprint, load_estimator
from hf_s4.scoring.score import Score, mean_score, signature
from hf_s4.vectors import load_vectors

EstimatorSource = Estimator | str | Path | None


def _loaded(estimator: EstimatorSource) -> Estimator:
    return estimator if isinstance(estimator, Estimator) else load_estimator(estimator)


def estimate_quality(
    sources: Iterable[str], predictions: Iterable[str], *, estimator: EstimatorSource = None
) -> list[Estimate]:
    """Rate each prediction against its source. `estimator` is one of your own or its folder."""
    return _loaded(estimator).estimate(sources, predictions)


def quality(sources: Iterable[str], predictions: Iterable[str], *, estimator: EstimatorSource = None) -> Score:
    """The mean overall score. The details hold each criterion's mean, and every pair's ratings in `estimates`."""
    estimator = _loaded(estimator)
    estimates = estimator.estimate(sources, predictions)
    scores = {name: np.array([estimate.ratings[name].score for estimate in estimates]) for name in CRITERIA}
    settings = signature(estimator=fingerprint(estimator), vectors=load_vectors().fingerprint)
    means = {name: float(values.mean()) for name, values in scores.items()}
    return mean_score("quality", scores["overall"], settings, **means, estimates=list(map(asdict, estimates)))
