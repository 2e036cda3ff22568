"""SARI (Xu et al. 2016): how well a prediction adds, keeps and deletes the n-grams that the references do."""

from collections.abc import Iterable

import numpy as np

from hf_s4.errors import InputError
from hf_s4.scoring.checks import References, as_pairs, reference_count, with_references
from hf_s4.scoring.ngrams import NgramCounts, Ngrams, count_ngrams
from hf_s4.scoring.score import Score, f1, in_batches, ratio, signature

OPERATIONS = ("sari_add", "sari_keep", "sari_delete")


def sari(
    sources: Iterable[str], predictions: Iterable[str], references: References, *, variant: str = "easse"
) -> Score:
    """SARI from 0 to 100, with `sari_add`, `sari_keep` and `sari_delete` in its details.

    `easse` sums counts over the corpus and takes F1 for all three operations. `huggingface` averages sentence
    scores, takes precision for deletion and counts 0/0 as 1, which rewards leaving the source as it is.
    """
    if variant not in ("easse", "huggingface"):
        raise InputError(f"unknown SARI variant {variant!r}: choose easse or huggingface")
    sources, predictions = as_pairs(sources, predictions)
    predictions, groups = with_references(predictions, references)
    if variant == "easse":
        statistics = in_batches(lambda *batch: sari_statistics(count_ngrams(*batch)), sources, predictions, groups)
        each, corpus = operation_scores(statistics), operation_scores(statistics.sum(0))
    else:
        each = in_batches(lambda *batch: huggingface_scores(count_ngrams(*batch)), sources, predictions, groups)
        corpus = each.mean(0)
    settings = signature(variant=variant, nrefs=reference_count(groups), case="lc", tok="13a")
    details = dict(zip(OPERATIONS, corpus.tolist(), strict=True))
    return Score("sari", float(corpus.mean()), each.mean(1).tolist(), settings, details)


def _operations(grams: Ngrams, reference_count: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """For add, keep and delete: how much of it the prediction does to each n-gram, and how much the references do.

    Additions count once. For the others, source and prediction count once for each reference.
    """
    weight = reference_count[grams.sentence]
    source, new = grams.source * weight, grams.source == 0
    kept, wanted = np.minimum(source, grams.prediction * weight), np.minimum(source, grams.references)
    added = (new & (grams.prediction > 0), new & (grams.references > 0))
    return [added, (kept, wanted), (source - kept, source - wanted)]


def sari_statistics(counts: NgramCounts) -> np.ndarray:
    """Additive counts, shaped (sentence, order, operation, [correct, done, wanted])."""
    table = [
        [
            [grams.total(np.minimum(done, wanted)), grams.total(done), grams.total(wanted)]
            for done, wanted in _operations(grams, counts.reference_count)
        ]
        for grams in counts.orders
    ]
    return np.moveaxis(np.array(table), -1, 0)


def operation_scores(statistics: np.ndarray) -> np.ndarray:
    """(..., order, operation, 3) counts to (..., operation) scores: F1 for each order, then their mean."""
    correct, done, wanted = np.moveaxis(statistics, -1, 0)
    return 100 * f1(ratio(correct, done), ratio(correct, wanted)).mean(-2)


def huggingface_scores(counts: NgramCounts) -> np.ndarray:
    """The Hugging Face variant's scores, shaped (sentence, operation)."""
    return 100 * np.mean([_huggingface_order(grams, counts.reference_count) for grams in counts.orders], axis=0).T


def _huggingface_order(grams: Ngrams, reference_count: np.ndarray) -> list[np.ndarray]:
    def precision(correct: np.ndarray, done: np.ndarray) -> np.ndarray:
        return ratio(grams.total(ratio(correct, done)), grams.total(done > 0), otherwise=1)

    def f_score(done: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        correct = np.minimum(done, wanted)
        return f1(precision(correct, done), ratio(grams.total(correct), grams.total(wanted), otherwise=1))

    add, keep, (deleted, _) = _operations(grams, reference_count)
    return [f_score(*add), f_score(*keep), precision(np.maximum(deleted - grams.references, 0), deleted)]
