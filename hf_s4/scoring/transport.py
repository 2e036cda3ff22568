"""Exact optimal transport between two bags of words, compiled because it runs once for every pair."""

import numpy as np

from hf_s4.scoring.kernels import compiled


@compiled
def word_movers_distance(
    x: np.ndarray, y: np.ndarray, x_lengths: np.ndarray, y_lengths: np.ndarray, cosine: np.ndarray
) -> float:
    """The least cost of turning words `x` into words `y` (ids), each side having mass 1 spread evenly.

    Distances obey the triangle inequality, so the mass that a word has on both sides stays put and is left out.
    """
    distances = np.zeros(cosine.shape)
    for i in range(len(x)):
        for j in range(len(y)):
            a, b = x_lengths[i], y_lengths[j]
            # The law of cosines, written so that rounding cannot make it negative.
            distances[i, j] = ((a - b) * (a - b) + 2 * a * b * (1 - cosine[i, j])) ** 0.5
            if not distances[i, j] < np.inf:
                raise ValueError("a word vector is not finite")
    return _least_cost(distances, _surplus(x, y), _surplus(y, x)) / (len(x) * len(y))


@compiled
def _surplus(own: np.ndarray, other: np.ndarray) -> np.ndarray:
    """At each word's first position, its mass here beyond its mass there, in whole units of 1 / (|x| |y|)."""
    mass = np.zeros(len(own), np.int64)
    for word in own:
        first = 0
        while own[first] != word:
            first += 1
        mass[first] += len(other)
    for position in range(len(own)):
        for word in other:
            if word == own[position]:
                mass[position] = max(0, mass[position] - len(own))
    return mass


@compiled
def _least_cost(cost: np.ndarray, supply: np.ndarray, demand: np.ndarray) -> float:
    """Successive shortest paths, with prices that keep `cost - row_price - column_price` non-negative for Dijkstra."""
    rows, columns = cost.shape
    flow = np.zeros((rows, columns), np.int64)
    row_price, column_price = np.zeros(rows), np.zeros(columns)
    row_distance, column_distance = np.zeros(rows), np.zeros(columns)
    row_parent, column_parent = np.zeros(rows, np.int64), np.zeros(columns, np.int64)
    wanted, waiting = np.zeros(columns, np.int64), np.zeros(columns, np.int64)
    for j in range(columns):
        wanted[j] = demand[j]
    total = 0.0
    for start in range(rows):
        while supply[start]:
            for i in range(rows):
                row_distance[i] = np.inf
            for j in range(columns):
                column_distance[j], waiting[j] = np.inf, wanted[j]

            # Walk out from `start`, back along used edges where a column is full, to the nearest one with room.
            end, reach = -1, 0.0
            while end < 0 or not demand[end]:
                for i in range(rows):
                    if row_distance[i] == np.inf and (i == start or (end >= 0 and flow[i, end])):
                        row_distance[i], row_parent[i] = reach, end
                        for j in range(columns):
                            distance = reach + cost[i, j] - row_price[i] - column_price[j]
                            if waiting[j] and distance < column_distance[j]:
                                column_distance[j], column_parent[j] = distance, i
                reach = np.inf
                for j in range(columns):
                    if waiting[j] and column_distance[j] < reach:
                        end, reach = j, column_distance[j]
                waiting[end] = False

            for i in range(rows):
                row_price[i] += max(0.0, reach - row_distance[i])
            for j in range(columns):
                column_price[j] -= max(0.0, reach - column_distance[j])

            amount, i = min(supply[start], demand[end]), column_parent[end]
            while i != start:
                amount = min(amount, flow[i, row_parent[i]])
                i = column_parent[row_parent[i]]
            supply[start] -= amount
            demand[end] -= amount
            while end >= 0:
                i = column_parent[end]
                flow[i, end] += amount
                total += amount * cost[i, end]
                end = row_parent[i]
                if end >= 0:
                    flow[i, end] -= amount
                    total -= amount * cost[i, end]
    return total
