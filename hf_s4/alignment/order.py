"""Sentence order as evidence: a linear-chain conditional random field over the simple sentences.

Each simple sentence has no source, or takes one some step away from the last source taken. Two styles of rewriting
compete to explain the documents, one in order and one loose, so order counts only as far as the documents keep it.
"""

from typing import NamedTuple

import numpy as np

from hf_s4.compiling import compiled

STEPS = (-2, -1, 0, 1, 2, 3, 4)  # each has its own weight; one more weight is for a jump to anywhere
_NEGLIGIBLE = 1e-100  # arithmetic on subnormal numbers is very slow


class Beliefs(NamedTuple):
    """Everything is joint with the style, so a sum over the first axis gives plain probabilities."""

    links: np.ndarray  # [style, simple, complex]: the probability that this is the sentence's main source
    moves: np.ndarray  # [style, move]: how often each step, and lastly a jump, is expected
    log_total: float


def follow(scores: np.ndarray, move_weights: np.ndarray, known: np.ndarray | None = None) -> Beliefs:
    """`scores[style, simple, complex]` are log odds against having no source. `known` allows only those links."""
    odds = np.exp(np.clip(scores, -40, 40), dtype=np.float64)
    unlinked = np.ones(odds.shape[1])
    if known is not None:
        odds, unlinked = odds * known, unlinked * ~known.any(axis=1)
    links, moves = np.empty_like(odds), np.zeros(move_weights.shape)
    totals = np.array(
        [
            _forward_backward(odds[style], unlinked, np.exp(move_weights[style]), links[style], moves[style])
            for style in range(len(odds))
        ]
    )
    log_total = float(np.logaddexp.reduce(totals))
    shares = np.exp(totals - log_total)
    links *= shares[:, None, None]
    return Beliefs(links, moves * shares[:, None], log_total)


@compiled
def _forward_backward(
    odds: np.ndarray, unlinked: np.ndarray, move_odds: np.ndarray, links: np.ndarray, moves: np.ndarray
) -> float:
    """Fill `links` and `moves`; give the log of all paths' weight. Place 0 is "no source yet"; i + 1 is source i."""
    rows, sources = odds.shape
    jump = move_odds[-1] / sources
    before, totals = np.zeros((rows + 1, sources + 1)), np.zeros(rows)
    before[0, 0] = 1
    for row in range(rows):
        before[row + 1, 0] = before[row, 0] * unlinked[row]
        totals[row] = before[row + 1, 0]
        for place in range(1, sources + 1):
            arriving = jump
            for move, step in enumerate(STEPS):
                if 0 <= place - step <= sources:
                    arriving += before[row, place - step] * move_odds[move]
            links[row, place - 1] = arriving * odds[row, place - 1]
            before[row + 1, place] = before[row, place] * unlinked[row] + links[row, place - 1]
            totals[row] += before[row + 1, place]
        for place in range(sources + 1):
            share = before[row + 1, place] / totals[row]
            before[row + 1, place] = share if share > _NEGLIGIBLE else 0.0

    after, earlier = np.ones(sources + 1), np.zeros(sources + 1)
    for row in range(rows - 1, -1, -1):
        jumping = 0.0
        for place in range(sources + 1):
            earlier[place] = after[place] * unlinked[row] / totals[row]
        for place in range(1, sources + 1):
            links[row, place - 1] *= after[place] / totals[row]
            taking = after[place] * odds[row, place - 1] / totals[row]
            jumping += taking * jump
            for move, step in enumerate(STEPS):
                if 0 <= place - step <= sources:
                    earlier[place - step] += taking * move_odds[move]
                    moves[move] += before[row, place - step] * taking * move_odds[move]
        moves[-1] += jumping
        for place in range(sources + 1):
            after[place] = earlier[place] + jumping
    return np.log(totals).sum()
