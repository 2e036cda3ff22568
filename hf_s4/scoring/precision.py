"""BLEU (Papineni et al. 2002), equal to sacreBLEU's with lower-casing, 13a tokens and exponential smoothing."""

from collections.abc import Iterable

import numpy as np

from hf_s4.errors import InputError
from hf_s4.scoring.checks import References, reference_count, with_references
from hf_s4.scoring.ngrams import ORDERS, NgramCounts, count_ngrams
from hf_s4.scoring.score import Score, in_batches, ratio, signature


def bleu(predictions: Iterable[str], references: References, *, order: int = ORDERS) -> Score:
    """BLEU from 0 to 100, with `bleu_1` to `bleu_4` in its details.

    A sentence's own score uses only the orders that it is long enough to have, as sacreBLEU's `sentence_bleu` does.
    """
    if order not in range(1, ORDERS + 1):
        raise InputError(f"BLEU's order must be 1 to {ORDERS}, not {order!r}")
    predictions, groups = with_references(predictions, references)
    no_sources = [""] * len(predictions)
    statistics = in_batches(lambda *batch: bleu_statistics(count_ngrams(*batch)), no_sources, predictions, groups)
    details = {f"bleu_{n}": float(bleu_score(statistics.sum(0), n)) for n in range(1, ORDERS + 1)}
    settings = signature(order=order, nrefs=reference_count(groups), case="lc", tok="13a", smooth="exp")
    each = bleu_score(statistics, order, effective_order=True)
    return Score("bleu", details[f"bleu_{order}"], each.tolist(), settings, details)


def bleu_statistics(counts: NgramCounts) -> np.ndarray:
    """Additive counts, a row a sentence: matches of each order, n-grams of each order, the reference length."""
    matches = [grams.total(np.minimum(grams.prediction, grams.best_reference)) for grams in counts.orders]
    totals = [grams.total(grams.prediction) for grams in counts.orders]
    return np.column_stack([*matches, *totals, counts.closest_reference_length])


def bleu_score(statistics: np.ndarray, order: int = ORDERS, *, effective_order: bool = False) -> np.ndarray:
    """BLEU from counts on the last axis."""
    matches, totals = statistics[..., :order], statistics[..., ORDERS : ORDERS + order]
    present = totals > 0
    # Each order without a match counts half as much as the last such order.
    smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
    mean_log = ratio(np.log(ratio(smoothed, totals, otherwise=1)).sum(-1), present.sum(-1))
    brevity = np.minimum(0, 1 - ratio(statistics[..., -1], totals[..., 0]))
    defined = (matches[..., 0] > 0) & (effective_order | present.all(-1))
    return 100 * np.exp(mean_log + brevity) * defined
