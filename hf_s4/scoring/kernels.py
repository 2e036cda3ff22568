"""Loops over one pair's word-by-word matrix. They are compiled, since at this size NumPy's calls cost the most."""

import numpy as np

from hf_s4.compiling import compiled


@compiled
def to_cosines(products: np.ndarray, x_lengths: np.ndarray, y_lengths: np.ndarray) -> np.ndarray:
    """Dot products to cosines: 0 for a zero vector, and exactly 1 where only rounding says otherwise."""
    cosine = np.zeros(products.shape)
    for i in range(len(x_lengths)):
        for j in range(len(y_lengths)):
            if x_lengths[i] and y_lengths[j]:
                value = float(products[i, j]) / (float(x_lengths[i]) * float(y_lengths[j]))
                cosine[i, j] = 1.0 if value > 1 - 1e-6 else value
    return cosine


@compiled
def summed_maxima(matrix: np.ndarray) -> tuple[float, float]:
    """The sum of the rows' largest entries, and that of the columns'."""
    rows, columns = matrix.shape
    by_row = by_column = 0.0
    if rows and columns:
        for i in range(rows):
            best = matrix[i, 0]
            for j in range(columns):
                best = max(best, matrix[i, j])
            by_row += best
        for j in range(columns):
            best = matrix[0, j]
            for i in range(rows):
                best = max(best, matrix[i, j])
            by_column += best
    return by_row, by_column
