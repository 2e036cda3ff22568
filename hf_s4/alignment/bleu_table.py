"""The compiled kernel that fills the paper's table.

A split needs the BLEU of every prefix and every suffix of a complex sentence against a simple one. One more word adds
at most one n-gram of each order, so one pass in each direction scores all the cuts, and each pass serves both
columns of the table that need it.
"""

import math

import numpy as np

from hf_s4.compiling import compiled

ORDERS = 4
MATCH, SPLIT, SKIP_COMPLEX, SKIP_SIMPLE = range(4)


@compiled
def _bleu(matches: np.ndarray, length: int, reference_length: int) -> float:
    """sacreBLEU's sentence score from clipped match counts, with exponential smoothing and effective order."""
    if matches[0] == 0:
        return 0.0
    orders = min(length, ORDERS)
    product = smoothing = 1.0
    for order in range(orders):
        if matches[order] == 0:
            smoothing /= 2
            product *= smoothing / (length - order)
        else:
            product *= matches[order] / (length - order)
    mean = math.sqrt(math.sqrt(product)) if orders == 4 else product ** (1 / orders)
    return 100 * mean * (math.exp(1 - reference_length / length) if length < reference_length else 1.0)


@compiled
def _count(grams: np.ndarray, start: int, end: int, counts: np.ndarray, step: int) -> None:
    for at in range(start, end):
        for order in range(min(ORDERS, end - at)):
            counts[grams[at, order]] += step


@compiled
def _ranks(grams: np.ndarray, starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which occurrence in its sentence each n-gram is, counting from 1, from the left and from the right.

    Clipping lets an n-gram match exactly when its rank is at most its count in the reference.
    """
    left, right = np.zeros_like(grams), np.zeros_like(grams)
    for sentence in range(len(starts) - 1):
        start, end = starts[sentence], starts[sentence + 1]
        for at in range(start, end):
            for order in range(min(ORDERS, end - at)):
                counts[grams[at, order]] += 1
                left[at, order] = counts[grams[at, order]]
        for at in range(start, end):
            for order in range(min(ORDERS, end - at)):
                right[at, order] = counts[grams[at, order]]
                counts[grams[at, order]] -= 1
    return left, right


@compiled
def fill_table(
    grams: np.ndarray, starts: np.ndarray, rows: int, skip_reward: float
) -> tuple[float, np.ndarray, np.ndarray]:
    """Give a(0, 0), and for each cell [simple, complex] the best move and the BLEU that the move gains.

    `starts` bounds the `rows` complex sentences in `grams`, then the simple ones.
    """
    columns = len(starts) - 1 - rows
    counts = np.zeros(grams.size, dtype=np.int32)
    left, right = _ranks(grams, starts[: rows + 1], counts)
    matches = np.zeros(ORDERS, dtype=np.int64)
    moves = np.zeros((columns, rows), dtype=np.int8)
    gains = np.zeros((columns, rows))
    # Columns j, j + 1 and j + 2 of a; then the BLEU of the words up to, and from, each word against s_j and s_j+1.
    here, after, after_next = np.zeros(rows + 1), np.zeros(rows + 1), np.zeros(rows + 1)
    head, next_head = np.zeros(starts[rows]), np.zeros(starts[rows])
    tail, next_tail = np.zeros(starts[rows]), np.zeros(starts[rows])

    for j in range(columns - 1, -1, -1):
        here, after, after_next = after_next, here, after
        head, next_head, tail, next_tail = next_head, head, next_tail, tail
        simple_start, simple_end = starts[rows + j], starts[rows + j + 1]
        simple_length = simple_end - simple_start
        _count(grams, simple_start, simple_end, counts, 1)
        for i in range(rows - 1, -1, -1):
            start, end = starts[i], starts[i + 1]
            matches[:] = 0
            for at in range(start, end):
                for order in range(min(ORDERS, at - start + 1)):
                    matches[order] += left[at - order, order] <= counts[grams[at - order, order]]
                head[at] = _bleu(matches, at - start + 1, simple_length)
            matches[:] = 0
            for at in range(end - 1, start - 1, -1):
                for order in range(min(ORDERS, end - at)):
                    matches[order] += right[at, order] <= counts[grams[at, order]]
                tail[at] = _bleu(matches, end - at, simple_length)

            # Clipped matches are symmetric, so the same counts score both directions.
            gain = min(_bleu(matches, end - start, simple_length), _bleu(matches, simple_length, end - start))
            move, best = MATCH, gain + after[i + 1]
            if skip_reward + here[i + 1] > best:
                move, best = SKIP_COMPLEX, skip_reward + here[i + 1]
            if skip_reward + after[i] > best:
                move, best = SKIP_SIMPLE, skip_reward + after[i]
            if j + 1 < columns:
                for cut in range(start + 1, end):
                    parts = max(head[cut - 1] + next_tail[cut], next_head[cut - 1] + tail[cut])
                    if parts + after_next[i + 1] > best:
                        move, best, gain = SPLIT, parts + after_next[i + 1], parts
            here[i], moves[j, i], gains[j, i] = best, move, gain
        _count(grams, simple_start, simple_end, counts, -1)
    return here[0], moves, gains
