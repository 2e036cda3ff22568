"""The features and classifiers of Kajiwara and Fujita's poster."""

import warnings
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from hf_s4 import scoring
from hf_s4.quality.agreement import grouped_folds
from hf_s4.scoring.lexicon import ParaphraseSource, Vectors

SEMANTIC = ("AES", "MAS (Orig, Simp)", "MAS (Simp, Orig)", "PAS", "DWE", "WMD", "AAS", "HAS")
MT_BASELINE = ("BLEU", "METEOR", "TER", "WER")

_CLASSIFIERS = {
    "SVM": (SVC(), {"C": [0.5, 2, 8], "gamma": [0.05, 0.2]}),
    "MLP": (MLPClassifier((32,), solver="lbfgs", max_iter=40, random_state=0), {"alpha": [1, 10]}),
    "Random forest": (RandomForestClassifier(60, random_state=0), {"min_samples_leaf": [1, 5]}),
}

Columns = dict[str, np.ndarray]


def poster_features(
    sources: Sequence[str], predictions: Sequence[str], vectors: Vectors = None, paraphrases: ParaphraseSource = None
) -> Columns:
    """Every feature by its name on the poster. The MT metrics take the source as their reference."""
    found = scoring.pair_features(sources, predictions, vectors=vectors, paraphrases=paraphrases)
    semantic = (
        found.aes,
        found.mas_source,
        found.mas_prediction,
        found.pas,
        found.dwe,
        found.wmd,
        found.aas,
        found.has,
    )
    surface = (np.array(getattr(scoring, name.lower())(predictions, sources).scores) for name in MT_BASELINE)
    return dict(zip((*SEMANTIC, *MT_BASELINE), (*semantic, *surface), strict=True))


def _matrix(columns: Columns, features: Collection[str]) -> np.ndarray:
    return np.column_stack([columns[name] for name in features])


def scaled(train: Columns, test: Columns) -> tuple[Columns, Columns]:
    """Standardise by the training set. DWE's columns are then shrunk to weigh, together, as much as one feature."""

    def scale(columns: Columns) -> Columns:
        spreads = {name: (values.std(0) + 1e-9) * values[0].size ** 0.5 for name, values in train.items()}
        return {name: (values - train[name].mean(0)) / spreads[name] for name, values in columns.items()}

    return scale(train), scale(test)


def choose(kind: str, features: Collection[str], train: Columns, grades: np.ndarray, groups: np.ndarray) -> Any:
    """An "SVM", "MLP" or "Random forest" with the settings most accurate in cross-validation grouped by source."""
    model, grid = _CLASSIFIERS[kind]
    with _few_iterations():
        search = GridSearchCV(model, grid, cv=grouped_folds(groups), refit=False).fit(_matrix(train, features), grades)
    return clone(model).set_params(**search.best_params_)


def fit_predict(model: Any, features: Collection[str], train: Columns, grades: np.ndarray, test: Columns) -> np.ndarray:
    with _few_iterations():
        return clone(model).fit(_matrix(train, features), grades).predict(_matrix(test, features))


def _few_iterations() -> warnings.catch_warnings:
    """Stopping early is part of the MLP's regularisation."""
    return warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
