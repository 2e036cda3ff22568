"""The seven word-alignment features of Kajiwara and Fujita (2017), from one cosine matrix for each pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from hf_s4.scoring.checks import as_pairs
from hf_s4.scoring.kernels import summed_maxima
from hf_s4.scoring.lexicon import Embedded, Lexicon, ParaphraseSource, Vectors, cosines
from hf_s4.scoring.transport import word_movers_distance


@dataclass(frozen=True)
class PairFeatures:
    """One entry for each (source, prediction) pair. `dwe` has a row of the vectors' width for each."""

    aes: np.ndarray
    aas: np.ndarray
    mas_source: np.ndarray  # each source word to its nearest predicted word: is everything kept?
    mas_prediction: np.ndarray  # each predicted word to its nearest source word: is anything invented?
    has: np.ndarray
    wmd: np.ndarray
    pas: np.ndarray
    dwe: np.ndarray
    no_vectors: np.ndarray  # a side had no word with a vector, and stood as one zero vector


def pair_features(
    sources: Iterable[str], predictions: Iterable[str], *, vectors: Vectors = None, paraphrases: ParaphraseSource = None
) -> PairFeatures:
    """AES, AAS, MAS in both directions, HAS, WMD, PAS and DWE of every pair, in one pass."""
    return measure_pairs(*as_pairs(sources, predictions), Lexicon(vectors, paraphrases))


def measure_pairs(sources: Sequence[str], predictions: Sequence[str], lexicon: Lexicon) -> PairFeatures:
    scalars = np.empty((len(sources), 7))
    differences = np.empty((len(sources), lexicon.table.dim), np.float32)
    no_vectors = np.empty(len(sources), bool)
    for row, (x, y) in enumerate(zip(map(lexicon.embed, sources), map(lexicon.embed, predictions), strict=True)):
        cosine = cosines(x, y)
        x_mean, y_mean = mean_vector(x), mean_vector(y)
        scalars[row] = (
            additive(x_mean, y_mean),
            average(cosine),
            *maximum(cosine),
            hungarian(cosine),
            movers(x, y, cosine),
            paraphrased(lexicon.paraphrase_matches(x, y, cosine)),
        )
        differences[row] = x_mean - y_mean
        no_vectors[row] = lacks_vectors(x, y)
    aes, aas, mas_source, mas_prediction, has, wmd, pas = scalars.T
    return PairFeatures(aes, aas, mas_source, mas_prediction, has, wmd, pas, differences, no_vectors)


def lacks_vectors(x: Embedded, y: Embedded) -> bool:
    return not (len(x.known) and len(y.known))


def mean_vector(text: Embedded) -> np.ndarray:
    return text.vectors.sum(0) / len(text.vectors)


def additive(x_mean: np.ndarray, y_mean: np.ndarray) -> float:
    scale = (float(x_mean @ x_mean) * float(y_mean @ y_mean)) ** 0.5
    return min(1.0, float(x_mean @ y_mean) / scale) if scale else 0.0


def average(cosine: np.ndarray) -> float:
    return cosine.sum() / cosine.size


def maximum(cosine: np.ndarray) -> tuple[float, float]:
    by_row, by_column = summed_maxima(cosine)
    return by_row / cosine.shape[0], by_column / cosine.shape[1]


def hungarian(cosine: np.ndarray) -> float:
    return average(cosine[linear_sum_assignment(cosine, maximize=True)])


def movers(x: Embedded, y: Embedded, cosine: np.ndarray) -> float:
    return word_movers_distance(x.rows, y.rows, x.lengths, y.lengths, cosine)


def paraphrased(matches: np.ndarray) -> float:
    return sum(summed_maxima(matches.astype(float))) / max(1, sum(matches.shape))
