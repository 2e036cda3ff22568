"""Fits an estimator's heads to labelled pairs, choosing every setting by cross-validation grouped by source."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hf_s4.errors import InputError
from hf_s4.quality.agreement import accuracy, grouped_folds, pearson, source_groups
from hf_s4.quality.estimator import Estimator, Head
from hf_s4.quality.forest import train_forest
from hf_s4.quality.inspector import Evidence, Inspector
from hf_s4.quality.labels import CRITERIA, LabelledPairs
from hf_s4.quality.storage import load_estimator

FEWEST_SOURCES = 20

# The linear models' features. Each may only push a score the way its sign says, which keeps it sane on unfamiliar text.
_GRAMMAR = (
    "-broken +word_worst_two +tag_worst_two -tag_misfit +tag_worst_ending +tag_fit -most_main_verbs -cut_function "
    "-cut_verb -cut_mid_phrase -subjectless_change -no_main_verb_change -stutter -added_names -moved -retagged"
)
_MEANING = (
    "-falsified +recall -lost_words +kept_in_order -cut_tail -lost_names +word_fit -unsupported -rarity +unchanged"
)
_SIMPLICITY = (
    "-letters -sentence_letters -longest_sentence -longest_sentence_change -syllables -rarity -rare_words -marks "
    "+word_fit -added_rarer -put_function"
)
_SIGNED = {
    "grammaticality": f"{_GRAMMAR} -lost_words",
    "meaning": f"{_MEANING} {_GRAMMAR}",
    "simplicity": f"{_SIMPLICITY} {_GRAMMAR}",
    "overall": "+weakest +grammaticality +meaning +simplicity",
}
_PENALTIES = (0.03, 0.1, 0.3, 1.0)


class Validation(NamedTuple):
    """Cross-validated agreement on one criterion, and the accuracy of always giving the commonest label."""

    pairs: int
    pearson: float
    accuracy: float
    majority: float


def train_estimator(pairs: LabelledPairs) -> tuple[Estimator, dict[str, Validation]]:
    """An estimator fitted to your labels. A criterion that you have not labelled keeps the bundled head."""
    bundled = load_estimator()
    heads, results = fit_heads(bundled.inspector, pairs, bundled.heads)
    for criterion in (name for name in CRITERIA if name not in results):
        logging.getLogger(__name__).warning("No labels for %s: it is rated as by the bundled estimator", criterion)
    return Estimator(bundled.inspector, heads), results


def fit_heads(
    inspector: Inspector, pairs: LabelledPairs, fallback: Mapping[str, Head]
) -> tuple[dict[str, Head], dict[str, Validation]]:
    groups = source_groups(pairs.sources)
    rated = {criterion: np.flatnonzero(~np.isnan(grades)) for criterion, grades in pairs.grades.items()}
    for criterion, rows in rated.items():
        if (count := len(set(groups[rows]))) < FEWEST_SOURCES:
            raise InputError(f"{criterion} has labels for {count} distinct sources, and needs {FEWEST_SOURCES} or more")
        if not np.ptp(pairs.grades[criterion][rows]):
            raise InputError(f"every {criterion} label is the same, so there is nothing to learn")
    evidence = list(map(inspector.inspect, pairs.sources, pairs.predictions))
    heads, results = dict(fallback), {}
    for criterion in CRITERIA:
        rows = rated.get(criterion, np.zeros(0, int))
        held_out = {}
        if len(rows):
            grades = pairs.grades[criterion][rows]
            heads[criterion], scores = _fit(criterion, [evidence[row] for row in rows], grades, groups[rows])
            right = accuracy(grades, np.digitize(scores, heads[criterion].cuts))
            majority = 100 * np.bincount(grades.astype(int)).max() / len(grades)
            results[criterion] = Validation(len(grades), pearson(grades, scores), right, float(majority))
            held_out = dict(zip(rows, scores, strict=True))
        # The overall head builds on the other three, and must learn from scores that did not see the pair's labels.
        for row, item in enumerate(evidence):
            item.note(criterion, held_out[row] if row in held_out else heads[criterion].score(criterion, item))
    return heads, results


def _fit(
    criterion: str, evidence: Sequence[Evidence], grades: np.ndarray, groups: np.ndarray
) -> tuple[Head, np.ndarray]:
    """The head, and each pair's score when its source was held out."""
    names = list(evidence[0].features)
    inputs = np.array([[item.features[name] for name in names] for item in evidence], float)
    given = {name[1:]: int(f"{name[0]}1") for name in _SIGNED[criterion].split()}
    signs, targets, folds = np.array([given.get(name, 0) for name in names]), grades / 2, grouped_folds(groups)

    def squared_error(penalty: float) -> float:
        fits = ((_ridge(signs, inputs[train], targets[train], penalty), held) for train, held in folds)
        return sum(((inputs[held] @ weights + bias - targets[held]) ** 2).sum() for (weights, bias), held in fits)

    penalty = min(_PENALTIES, key=squared_error)

    def fit(rows: np.ndarray) -> Head:
        weights, bias = _ridge(signs, inputs[rows], targets[rows], penalty)
        named = {name: round(float(weight), 6) for name, weight in zip(names, weights, strict=True) if weight}
        return Head(names, named, round(bias, 6), train_forest(inputs[rows], targets[rows]), (0.3, 0.6))

    scores = np.empty(len(grades))
    for train, held in folds:
        head = fit(train)
        scores[held] = [head.score(criterion, evidence[row]) for row in held]
    return fit(np.arange(len(grades)))._replace(cuts=_cuts(scores, grades)), scores


def _ridge(signs: np.ndarray, inputs: np.ndarray, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, float]:
    """Weights and bias of a ridge regression on standardised features, with each weight held to its sign."""
    from scipy.optimize import nnls

    scale = signs / (inputs.std(0) + 0.01)
    design = np.vstack([(inputs - inputs.mean(0)) * scale, np.sqrt(penalty * len(inputs)) * np.eye(len(signs))])
    weights = nnls(design, np.concatenate([targets - targets.mean(), np.zeros(len(signs))]))[0] * scale
    return weights, float(targets.mean() - inputs.mean(0) @ weights)


def _cuts(scores: np.ndarray, grades: np.ndarray) -> tuple[float, float]:
    """Thresholds at which each label is given as often as people gave it."""
    low, high = np.quantile(scores, [np.mean(grades < 1), np.mean(grades < 2)]).round(3)
    return max(float(low), 0.01), max(float(high), 0.01)


def validation_table(results: dict[str, Validation]) -> str:
    rows = (
        f"{name:15} {it.pairs:7,} {it.pearson:8.3f} {it.accuracy:9.1f} {it.majority:9.1f}"
        for name, it in results.items()
    )
    return "\n".join(["Cross-validated, grouped by source", f"{'':15}   Pairs  Pearson  Accuracy  Majority", *rows])
