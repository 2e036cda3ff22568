"""The aligner of Mathews, Xie and He: dynamic programming over sentence BLEU, with skips and splits."""

from collections.abc import Sequence

import numpy as np

from hf_s4.alignment.bleu_table import MATCH, ORDERS, SKIP_COMPLEX, SKIP_SIMPLE, SPLIT, fill_table
from hf_s4.alignment.links import Link
from hf_s4.alignment.tokens import Tokens, tokenize


def best_path(
    complex_sentences: Sequence[str], simple_sentences: Sequence[str], skip_reward: float = 0.0
) -> tuple[float, list[Link]]:
    """The optimum a(0, 0) and every link on the way to it. A split scores half the sum of its two parts."""
    tokens = tokenize([*complex_sentences, *simple_sentences])
    grams = _gram_ids(tokens)
    rows, columns = len(complex_sentences), len(simple_sentences)
    optimum, moves, gains = fill_table(grams, tokens.starts, rows, float(skip_reward))

    links = []
    i = j = 0
    while i < rows and j < columns:
        move, gain = moves[j, i], float(gains[j, i])
        if move == MATCH:
            links.append(Link([i], [j], gain))
        elif move == SPLIT:
            links.append(Link([i], [j, j + 1], gain / 2))
        i += 0 if move == SKIP_SIMPLE else 1
        j += 2 if move == SPLIT else 0 if move == SKIP_COMPLEX else 1
    return optimum, links


def _gram_ids(tokens: Tokens) -> np.ndarray:
    """(words, ORDERS): an id for each n-gram that starts at a word, or -1 where it would leave the sentence."""
    count = len(tokens.ids)
    room = np.repeat(tokens.starts[1:], np.diff(tokens.starts)) - np.arange(count)
    grams = np.full((count, ORDERS), -1, dtype=np.int64)
    grams[:, 0] = tokens.ids
    for order in range(1, ORDERS):
        at = np.flatnonzero(room > order)
        keys = grams[at, order - 1] * count + tokens.ids[at + order]
        grams[at, order] = np.unique(keys, return_inverse=True)[1] + order * count
    return grams
