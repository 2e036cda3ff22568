"""Metrics that count edits or shared subsequences: ROUGE-L, word edit distance, WER and TER."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein
from sacrebleu.metrics import TER

from hf_s4.scoring.checks import References, as_pairs, reference_count, with_references
from hf_s4.scoring.ngrams import tokens
from hf_s4.scoring.score import Score, mean_score, signature
from hf_s4.text.words import words

_ROUGE_TOKENS = re.compile(r"[a-z0-9]+")


def rouge_l(predictions: Iterable[str], references: References) -> Score:
    """Mean ROUGE-L F (0 to 100) against each sentence's best reference, as `rouge-score` gives without stemming."""
    predictions, groups = with_references(predictions, references)
    settings = signature(nrefs=reference_count(groups), case="lc", tok="rouge")
    return mean_score("rouge_l", rouge_values(predictions, groups), settings)


def rouge_values(predictions: Sequence[str], references: Sequence[Sequence[str]]) -> np.ndarray:
    def best(prediction: str, group: Sequence[str]) -> float:
        own, *others = (_ROUGE_TOKENS.findall(text.lower()) for text in (prediction, *group))
        return max(200 * LCSseq.similarity(own, other) / max(1, len(own) + len(other)) for other in others)

    return np.array(list(map(best, predictions, references)))


def edit_distance(sources: Iterable[str], predictions: Iterable[str]) -> Score:
    """The mean number of words inserted, deleted or replaced to turn the source into the prediction."""
    return mean_score("edit_distance", edit_values(*as_pairs(sources, predictions)), signature(case="lc", tok="words"))


def edit_values(sources: Sequence[str], predictions: Sequence[str]) -> np.ndarray:
    return np.array(list(map(Levenshtein.distance, map(plain_words, sources), map(plain_words, predictions))), float)


def plain_words(text: str) -> list[str]:
    """Words as they are compared: in lower case, with straight apostrophes."""
    return words(text.lower().replace("’", "'"))


def wer(predictions: Iterable[str], references: References) -> Score:
    """Word error rate: edits for each 100 reference words, against the reference that needs the fewest."""
    predictions, groups = with_references(predictions, references)
    counts = [
        min((Levenshtein.distance(own, other), len(other)) for other in map(plain_words, group))
        for own, group in zip(map(plain_words, predictions), groups, strict=True)
    ]
    return _error_rate("wer", counts, signature(nrefs=reference_count(groups), case="lc", tok="words"))


def ter(predictions: Iterable[str], references: References) -> Score:
    """sacreBLEU's translation edit rate on 13a tokens: like WER, but moving a phrase is one edit."""
    predictions, groups = with_references(predictions, references)
    metric, counts = TER(), []
    for prediction, group in zip(predictions, groups, strict=True):
        own, *others = (" ".join(tokens(text)) for text in (prediction, *group))
        result = metric.sentence_score(own, others)
        counts.append((result.num_edits, result.ref_length))
    return _error_rate("ter", counts, signature(nrefs=reference_count(groups), case="lc", tok="13a"))


def _error_rate(name: str, counts: Sequence[tuple[float, float]], settings: str) -> Score:
    edits, lengths = np.array(counts).T
    each = 100 * edits / np.maximum(lengths, 1)
    return Score(name, float(100 * edits.sum() / max(lengths.sum(), 1)), each.tolist(), settings)
