"""Every column of the score table as additive per-sentence statistics, and the formulas that turn sums into scores."""

from collections.abc import Sequence

import numpy as np

from hf_s4.scoring.edits import edit_values, rouge_values
from hf_s4.scoring.features import measure_pairs
from hf_s4.scoring.lexicon import Lexicon
from hf_s4.scoring.ngrams import ORDERS, count_ngrams
from hf_s4.scoring.operations import OPERATIONS, operation_scores, sari_statistics
from hf_s4.scoring.precision import bleu_score, bleu_statistics
from hf_s4.scoring.readability import readability_scores, readability_statistics
from hf_s4.scoring.score import ratio

# The first axis of each array runs over sentences, or over resamples once they are summed.
Statistics = dict[str, np.ndarray]

REFERENCE_SCORES = ("sari", *OPERATIONS, "bleu", *(f"bleu_{n}" for n in range(1, ORDERS + 1)), "rouge_l")
_FEATURES = ("has", "aas", "aes", "mas_source", "mas_prediction", "wmd", "pas")
_MEANS = ("rouge_l", "edit_distance", "copies", *_FEATURES, "dwe")


def source_statistics(sources: Sequence[str], predictions: Sequence[str], lexicon: Lexicon) -> Statistics:
    """What can be measured without references."""
    features = measure_pairs(sources, predictions, lexicon)
    readability, edits = readability_statistics(predictions), edit_values(sources, predictions)
    return {
        "lines": np.ones(len(sources)),
        "readability": readability,
        "characters": np.array([(len(y.strip()), len(x.strip())) for x, y in zip(sources, predictions, strict=True)]),
        "edit_distance": edits,
        "copies": 100 * (edits == 0),
        **{name: getattr(features, name) for name in _FEATURES},
        "dwe": np.linalg.norm(features.dwe, axis=1),
        "no_vectors": features.no_vectors,
        "empty": readability[:, 1] == 0,
    }


def reference_statistics(
    sources: Sequence[str], predictions: Sequence[str], references: Sequence[Sequence[str]]
) -> Statistics:
    counts = count_ngrams(sources, predictions, references)
    return {
        "sari": sari_statistics(counts),
        "bleu": bleu_statistics(counts),
        "rouge_l": rouge_values(predictions, references),
    }


def human_statistics(sources: Sequence[str], references: Sequence[Sequence[str]], lexicon: Lexicon) -> Statistics:
    """The references measured as a system's output. A sentence's references share its weight."""
    counts = np.array([len(group) for group in references])
    total: Statistics = {}
    for place in range(counts.max()):
        texts = [group[place % len(group)] for group in references]
        share = (place < counts) / counts
        for name, values in source_statistics(sources, texts, lexicon).items():
            total[name] = total.get(name, 0) + (values.T * share).T
    return total


def scores(statistics: Statistics, *, by_sentence: bool = False) -> dict[str, np.ndarray]:
    found = {}
    if "sari" in statistics:
        operations = operation_scores(statistics["sari"])
        found = {"sari": operations.mean(-1), **dict(zip(OPERATIONS, operations.T, strict=True))}
        orders = {n: bleu_score(statistics["bleu"], n, effective_order=by_sentence) for n in range(1, ORDERS + 1)}
        found |= {"bleu": orders[ORDERS], **{f"bleu_{n}": values for n, values in orders.items()}}
    found |= {name: statistics[name] / statistics["lines"] for name in _MEANS if name in statistics}
    found["mas"] = (found["mas_source"] + found["mas_prediction"]) / 2
    found["length_ratio"] = ratio(*statistics["characters"].T)
    return found | readability_scores(statistics["readability"])
