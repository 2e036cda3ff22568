from itertools import product

import numpy as np
import pytest

from hf_s4.alignment.order import STEPS, follow


def test_it_equals_a_sum_over_every_path():
    chance = np.random.default_rng(0)
    scores, weights = chance.normal(size=(2, 3, 7)), chance.normal(size=(2, len(STEPS) + 1))
    links, linked, total = np.zeros(scores.shape), np.zeros(2), 0.0
    for style, path in product(range(2), product([None, *range(7)], repeat=3)):
        taken = [(row, source) for row, source in enumerate(path) if source is not None]
        odds, weight, last = np.exp(weights[style]), 1.0, -1
        for row, source in taken:
            step = odds[STEPS.index(source - last)] if source - last in STEPS else 0
            weight, last = weight * (step + odds[-1] / 7) * np.exp(scores[style, row, source]), source
        for row, source in taken:
            links[style, row, source] += weight
        linked[style] += weight * len(taken)
        total += weight

    beliefs = follow(scores, weights)
    assert beliefs.log_total == pytest.approx(np.log(total))
    assert beliefs.links == pytest.approx(links / total)
    assert beliefs.moves.sum(axis=1) == pytest.approx(linked / total)
