"""Sentence order as evidence: hidden Markov models of how a rewrite moves through its source.

Each sentence of one document either has no source or takes one from the other, a step away from the last source
taken. Several styles of rewriting compete to explain the pair, so order counts only as far as the pair keeps it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_BACK = 2  # steps run from this far back


class Style(NamedTuple):
    """The chance of a sentence with no source; else of each step from -2 to 4. What is left goes to any jump."""

    unlinked: float
    steps: tuple[float, ...]


# Simple sentences choosing complex ones: a close rewrite, a loose selection with additions, and no order at all.
FORWARD = (
    Style(0.05, (0.005, 0.015, 0.23, 0.54, 0.14, 0.04, 0.015)),
    Style(0.4, (0.01, 0.02, 0.12, 0.40, 0.08, 0.04, 0.02)),
    Style(0.2, (0, 0, 0.1, 0, 0, 0, 0)),
)
# Complex sentences choosing simple ones, where staying put is a merge and most of a long article may be left out.
BACKWARD = (
    Style(0.15, (0.005, 0.015, 0.08, 0.62, 0.21, 0.04, 0.015)),
    Style(0.85, (0.01, 0.02, 0.05, 0.52, 0.14, 0.04, 0.02)),
    Style(0.3, (0, 0, 0.03, 0, 0, 0, 0)),
)


class Beliefs(NamedTuple):
    links: np.ndarray  # [chooser, source]: the probability of that choice
    styles: np.ndarray  # the probability of each style
    log_likelihood: float


def follow(odds: np.ndarray, styles: Sequence[Style], unlinked_odds: np.ndarray | None = None) -> Beliefs:
    """Forward-backward. `odds[chooser, source]` is the likelihood of that link relative to having none."""
    if unlinked_odds is None:
        unlinked_odds = np.ones(len(odds))
    links, likelihoods = zip(*(_follow_style(odds, style, unlinked_odds) for style in styles), strict=True)
    total = np.logaddexp.reduce(likelihoods)
    shares = np.exp(np.array(likelihoods) - total)
    mixed = sum(np.float32(share) * link for share, link in zip(shares, links, strict=True))
    return Beliefs(np.asarray(mixed), shares, float(total))


def _follow_style(odds: np.ndarray, style: Style, unlinked_odds: np.ndarray) -> tuple[np.ndarray, float]:
    """The state is the last source taken, with place 0 for none yet. Steps are a convolution, so a row is O(n)."""
    choosers, sources = odds.shape
    steps = (1 - style.unlinked) * np.array(style.steps)
    jump = (1 - style.unlinked - steps.sum()) / sources
    stay = style.unlinked * unlinked_odds
    links, totals = np.empty(odds.shape, np.float32), np.empty(choosers)

    before = np.zeros(sources + 1)
    before[0] = 1
    for row in range(choosers):
        taken = (np.convolve(before, steps)[_BACK + 1 : _BACK + 1 + sources] + jump) * odds[row]
        before *= stay[row]
        before[1:] += taken
        totals[row] = before.sum()
        before /= totals[row]
        links[row] = taken / totals[row]

    after, ahead = np.ones(sources + 1), len(steps) - _BACK - 1
    for row in range(choosers - 1, -1, -1):
        links[row] *= after[1:]
        taken = after[1:] * odds[row]
        moved = np.convolve(taken, steps[::-1])[ahead - 1 : ahead + sources]
        after = (stay[row] * after + moved + jump * taken.sum()) / totals[row]
    return links, float(np.log(totals).sum())
