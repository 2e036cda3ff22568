"""METEOR (Lavie and Agarwal 2007), with near word vectors or a paraphrase table in place of WordNet's synonyms."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import snowballstemmer

from hf_s4.scoring.checks import References, reference_count, with_references
from hf_s4.scoring.lexicon import Embedded, Lexicon, ParaphraseSource, Vectors, cosines
from hf_s4.scoring.score import Score, mean_score, signature

ALPHA, BETA, GAMMA = 0.9, 3.0, 0.5


def meteor(
    predictions: Iterable[str], references: References, *, vectors: Vectors = None, paraphrases: ParaphraseSource = None
) -> Score:
    """Mean METEOR (0 to 100) against each sentence's best reference. Words match exactly, by stem, or as in PAS."""
    predictions, groups = with_references(predictions, references)
    lexicon = Lexicon(vectors, paraphrases)
    values = [
        max(_sentence_meteor(own, lexicon.embed(reference), lexicon) for reference in group)
        for own, group in zip(map(lexicon.embed, predictions), groups, strict=True)
    ]
    settings = signature(
        nrefs=reference_count(groups),
        case="lc",
        tok="words",
        stem="porter",
        synonyms=lexicon.paraphrase_setting,
        vectors=lexicon.table.fingerprint,
    )
    return mean_score("meteor", np.array(values), settings)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return snowballstemmer.stemmer("porter").stemWord(word)


def _sentence_meteor(prediction: Embedded, reference: Embedded, lexicon: Lexicon) -> float:
    x, y = (np.array([_stem(word.lower()) for word in text.words], object) for text in (prediction, reference))
    links: dict[int, int] = {}
    _link(links, prediction.keys[:, None] == reference.keys)
    _link(links, x[:, None] == y)
    _link(links, lexicon.paraphrase_matches(prediction, reference, cosines(prediction, reference)))
    if not links:
        return 0.0
    f_mean = len(links) / (ALPHA * len(y) + (1 - ALPHA) * len(x))
    chunks = sum(links.get(i - 1) != j - 1 for i, j in links.items())
    return 100 * f_mean * (1 - GAMMA * (chunks / len(links)) ** BETA)


def _link(links: dict[int, int], matches: np.ndarray) -> None:
    """Link free words that match, those in the longest runs first, which keeps the number of chunks low."""
    runs = np.zeros((matches.shape[0] + 1, matches.shape[1] + 1), int)
    for i in reversed(range(len(matches))):
        runs[i, :-1] = matches[i] * (runs[i + 1, 1:] + 1)
    for i in range(1, len(matches)):
        runs[i, 1:] = np.where(runs[i, 1:] > 0, np.maximum(runs[i, 1:], runs[i - 1, :-1]), 0)
    taken = set(links.values())
    for i, j in np.argwhere(matches)[np.argsort(-runs[runs > 0], kind="stable")].tolist():
        if i not in links and j not in taken:
            links[i] = j
            taken.add(j)
