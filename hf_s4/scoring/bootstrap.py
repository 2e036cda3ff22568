"""The bootstrap over sentences (Koehn 2004), drawn a batch at a time so that no batch need be kept."""

import numpy as np

from hf_s4.errors import InputError

MAX_RESAMPLES = 100_000


class Bootstrap:
    """Deals out `resamples` draws, each of `lines` sentences with replacement, to consecutive batches."""

    def __init__(self, lines: int, resamples: int, seed: int) -> None:
        if not 0 <= resamples <= MAX_RESAMPLES:
            raise InputError(f"the number of resamples must be 0 to {MAX_RESAMPLES:,}, not {resamples:,}")
        if seed < 0:
            raise InputError(f"the seed must not be negative, but is {seed}")
        self._random = np.random.default_rng(seed)
        self._lines_left = lines
        self._draws_left = np.full(resamples, lines)

    def weights(self, size: int) -> np.ndarray:
        """How often each of the next `size` sentences is drawn: a row a resample, after a row of ones for the corpus.

        The number of a resample's remaining draws that fall in this batch is binomial, so the whole is multinomial.
        """
        draws = self._random.binomial(self._draws_left, size / self._lines_left)
        self._draws_left -= draws
        self._lines_left -= size
        weights = np.ones((len(draws) + 1, size))
        for row, count in enumerate(draws, 1):
            weights[row] = np.bincount(self._random.integers(size, size=count), minlength=size)
        return weights


def interval(values: np.ndarray) -> tuple[float, float]:
    """The central 95% of a score's resampled values; `values[0]` is the score on the corpus itself."""
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return float(low), float(high)


def paired_p_value(first: np.ndarray, second: np.ndarray) -> float:
    """How often the difference between two systems on the same resample strays from the observed one by its size."""
    differences = first - second
    strays = np.abs(differences[1:] - differences[0]) >= abs(differences[0]) - 1e-12
    return float((1 + strays.sum()) / len(differences))
