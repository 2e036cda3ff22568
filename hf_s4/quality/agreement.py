"""How well estimates agree with people's grades (0, 1, 2 for bad, ok, good), by the measures of QATS 2016."""

from collections.abc import Callable, Sequence

import numpy as np

Measure = Callable[[np.ndarray, np.ndarray], float]


def accuracy(true: np.ndarray, predicted: np.ndarray) -> float:
    return float(100 * np.mean(true == predicted))


def error(true: np.ndarray, predicted: np.ndarray) -> float:
    """Mean absolute error on a scale where bad, ok and good are 0, 50 and 100."""
    return float(50 * np.mean(np.abs(true - predicted)))


def weighted_f(true: np.ndarray, predicted: np.ndarray) -> float:
    """Each grade's F1, weighted by how often people gave that grade."""
    classes = [(true == grade, predicted == grade) for grade in np.unique(true)]
    return float(sum(200 * (given & said).sum() / (given.sum() + said.sum()) * given.mean() for given, said in classes))


def pearson(true: np.ndarray, predicted: np.ndarray) -> float:
    """0 where either side is constant."""
    return float(np.corrcoef(true, predicted)[0, 1]) if np.ptp(true) and np.ptp(predicted) else 0.0


def source_groups(sources: Sequence[str]) -> np.ndarray:
    """One number for each distinct source, whatever its case, spacing and punctuation."""
    return np.unique(["".join(filter(str.isalnum, source.lower())) for source in sources], return_inverse=True)[1]


def grouped_folds(groups: np.ndarray, folds: int = 5, seed: int = 0) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training and held-out rows for cross-validation. All outputs for one source fall on the same side."""
    distinct, number = np.unique(groups, return_inverse=True)
    fold = np.random.default_rng(seed).permutation(len(distinct))[number] % folds
    return [(np.flatnonzero(fold != held), np.flatnonzero(fold == held)) for held in np.unique(fold)]


def interval(
    measure: Measure, true: np.ndarray, predicted: np.ndarray, groups: np.ndarray, resamples: int = 1000
) -> tuple[float, float]:
    """A seeded 95% bootstrap interval, drawing whole sources."""
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    draws = np.random.default_rng(0).integers(len(members), size=(resamples, len(members)))
    samples = (np.concatenate([members[group] for group in draw]) for draw in draws)
    low, high = np.percentile([measure(true[rows], predicted[rows]) for rows in samples], [2.5, 97.5])
    return float(low), float(high)
