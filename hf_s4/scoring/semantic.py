"""Each word-alignment feature as a metric of its own, which computes nothing else.

Words without a vector are left out. A side with none stands as one zero vector, so its similarities are 0; the
details count such pairs in `no_vectors`. Every score is the mean over pairs.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from hf_s4.scoring import features
from hf_s4.scoring.checks import as_pairs
from hf_s4.scoring.lexicon import Embedded, Lexicon, ParaphraseSource, Vectors, cosines
from hf_s4.scoring.score import Score, mean_score, signature


def aes(sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None) -> Score:
    """Additive embeddings similarity: the cosine between the sums of the two sides' vectors."""
    pairs = _Pairs(sources, predictions, Lexicon(vectors))
    values = pairs.measure(lambda x, y: features.additive(features.mean_vector(x), features.mean_vector(y)))
    return pairs.score("aes", values)


def aas(sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None) -> Score:
    """Average alignment similarity: the mean cosine over all pairs of a source word and a predicted word."""
    pairs = _Pairs(sources, predictions, Lexicon(vectors))
    return pairs.score("aas", pairs.measure(lambda x, y: features.average(cosines(x, y))))


def mas(sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None) -> Score:
    """Maximum alignment similarity: each word's best cosine on the other side, averaged over both directions.

    The details give `mas_source` and `mas_prediction`, named for the side whose words are averaged.
    """
    pairs = _Pairs(sources, predictions, Lexicon(vectors))
    values = pairs.measure(lambda x, y: features.maximum(cosines(x, y)))
    details: dict[str, Any] = {}
    for name, column in zip(("mas_source", "mas_prediction"), values.T, strict=True):
        details |= {name: float(column.mean()), f"{name}_scores": column.tolist()}
    return pairs.score("mas", values.mean(1), **details)


def has(sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None) -> Score:
    """Hungarian alignment similarity: the mean cosine over the best one-to-one matching of words."""
    pairs = _Pairs(sources, predictions, Lexicon(vectors))
    return pairs.score("has", pairs.measure(lambda x, y: features.hungarian(cosines(x, y))))


def wmd(sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None) -> Score:
    """Word mover's distance: exact optimal transport, with Euclidean cost between vectors as the table has them."""
    pairs = _Pairs(sources, predictions, Lexicon(vectors))
    return pairs.score("wmd", pairs.measure(lambda x, y: features.movers(x, y, cosines(x, y))))


def dwe(
    sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None, differences: bool = False
) -> Score:
    """Difference of word embeddings: the length of the source's mean vector minus the prediction's.

    With `differences`, the details hold each pair's vector itself under that name.
    """
    pairs = _Pairs(sources, predictions, Lexicon(vectors))

    def difference(x: Embedded, y: Embedded) -> np.ndarray:
        return features.mean_vector(x) - features.mean_vector(y)

    details = {"differences": pairs.measure(difference).tolist()} if differences else {}
    return pairs.score("dwe", pairs.measure(lambda x, y: np.linalg.norm(difference(x, y))), **details)


def pas(
    sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None, paraphrases: ParaphraseSource = None
) -> Score:
    """Paraphrase alignment similarity: the share of all words that have themselves or a paraphrase on the other side.

    Without `paraphrases` (a PPDB file), words whose vectors are near count as paraphrases.
    """
    lexicon = Lexicon(vectors, paraphrases)
    pairs = _Pairs(sources, predictions, lexicon)
    values = pairs.measure(lambda x, y: features.paraphrased(lexicon.paraphrase_matches(x, y, cosines(x, y))))
    settings = signature(**pairs.settings, paraphrases=lexicon.paraphrase_setting)
    return replace(pairs.score("pas", values), signature=settings)


class _Pairs:
    def __init__(self, sources: Iterable[str], predictions: Iterable[str], lexicon: Lexicon) -> None:
        self.sources, self.predictions = as_pairs(sources, predictions)
        self.lexicon = lexicon
        self.settings = {"case": "fallback", "tok": "words", "vectors": lexicon.table.fingerprint}
        self.no_vectors = 0

    def measure(self, feature: Callable[[Embedded, Embedded], Any]) -> np.ndarray:
        values, self.no_vectors = [], 0
        for source, prediction in zip(self.sources, self.predictions, strict=True):
            x, y = self.lexicon.embed(source), self.lexicon.embed(prediction)
            values.append(feature(x, y))
            self.no_vectors += features.lacks_vectors(x, y)
        return np.array(values, float)

    def score(self, name: str, values: np.ndarray, **details: Any) -> Score:
        return mean_score(name, values, signature(**self.settings), no_vectors=self.no_vectors, **details)
