"""An n-gram language model, interpolated with absolute discounting and stored under hashes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

_DISCOUNT = 0.75
_UNSEEN = 1e-7
_MIX = np.uint64(0x9E3779B97F4A7C15)


class NgramModel(NamedTuple):
    """`p(word | history) = share[history + word] + leftover[history] * p(word | shorter history)`."""

    keys: np.ndarray  # sorted 32-bit hashes of the n-grams of every order
    log_shares: np.ndarray
    leftovers: np.ndarray

    def log_probabilities(self, symbols: np.ndarray, order: int) -> tuple[np.ndarray, np.ndarray]:
        """The natural log probability of each symbol after those before it, and on its own."""
        keys = np.array(list(_keys(symbols, order)))
        at = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        known = self.keys[at] == keys
        shares = np.exp(self.log_shares[at], dtype=float) * known
        leftovers = np.where(known, self.leftovers[at], 1)
        alone = shares[0] + _UNSEEN
        probability = alone.copy()
        for n in range(1, order):
            probability[1:] = shares[n, 1:] + leftovers[n - 1, :-1] * probability[1:]
        return np.log(probability), np.log(alone)


def _keys(symbols: np.ndarray, order: int) -> Iterator[np.ndarray]:
    """For each length from 1 to `order`, the hash of the n-gram that ends at each position."""
    state = np.zeros(len(symbols), np.uint64)
    for shorter in range(order):
        state[1:] = state[:-1]
        state[:1] = shorter  # a history that runs off the start matches nothing
        state = (state ^ state >> np.uint64(29) ^ symbols) * _MIX
        yield (state >> np.uint64(32)).astype(np.uint32)


def train_ngrams(symbols: np.ndarray, least_counts: tuple[int, ...]) -> NgramModel:
    """Count a stream of symbols, keeping the n-grams of each order that occur at least so often."""
    levels: list[NgramModel] = []
    history = history_counts = kept_before = np.zeros(0, int)
    for least, keys in zip(least_counts, _keys(symbols, len(least_counts)), strict=True):
        unique, first, inverse, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        kept = counts >= least
        if levels:
            histories = history[first[kept] - 1]
            shares = (counts[kept] - _DISCOUNT) / history_counts[histories]
            spent = np.bincount(histories, shares, len(history_counts))[kept_before]
            levels[-1].leftovers[:] = np.clip(1 - spent, 1e-4, 1)
        else:
            shares = counts[kept] / len(symbols)
        levels.append(NgramModel(unique[kept], np.log(shares).astype(np.float16), np.ones(len(shares), np.float16)))
        history, history_counts, kept_before = inverse, counts, kept
    keys, log_shares, leftovers = map(np.concatenate, zip(*levels, strict=True))
    keys, first = np.unique(keys, return_index=True)
    return NgramModel(keys, log_shares[first], leftovers[first])
