"""Exact optimal transport between two bags of words, by the network simplex method.

Nodes are the rows of the cost matrix, then its columns. A plan is a spanning tree with node 0 as its root:
`flow[node]` is the mass on the edge between `node` and `parent[node]`, and no other edge carries any.
"""

import numpy as np

from hf_s4.compiling import compiled


@compiled
def word_movers_distance(
    x: np.ndarray, y: np.ndarray, x_lengths: np.ndarray, y_lengths: np.ndarray, cosine: np.ndarray
) -> float:
    """The least cost of turning words `x` into words `y` (ids), each side having mass 1 spread evenly.

    Distances obey the triangle inequality, so the mass that a word has on both sides stays put and is left out.
    """
    rows, supply = _surplus(x, y)
    columns, demand = _surplus(y, x)
    if not len(rows):
        return 0.0
    cost, largest = np.zeros((len(rows), len(columns))), 0.0
    for i in range(len(rows)):
        for j in range(len(columns)):
            a, b = x_lengths[rows[i]], y_lengths[columns[j]]
            # The law of cosines, written so that rounding cannot make it negative.
            cost[i, j] = ((a - b) * (a - b) + 2 * a * b * (1 - cosine[rows[i], columns[j]])) ** 0.5
            largest = max(largest, cost[i, j])
    return _least_cost(cost, supply, demand, 1e-9 * largest) / (len(x) * len(y))


@compiled
def _surplus(own: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each word with more mass here than there first stands, and the excess in units of 1 / (|x| |y|)."""
    positions, masses, found = np.zeros(len(own), np.int64), np.zeros(len(own), np.int64), 0
    for position in range(len(own)):
        mass, earlier = 0, 0
        for i in range(len(own)):
            if own[i] == own[position]:
                mass += len(other)
                earlier += i < position
        for word in other:
            mass -= len(own) * (word == own[position])
        if mass > 0 and not earlier:
            positions[found], masses[found] = position, mass
            found += 1
    return positions[:found], masses[:found]


@compiled
def _least_cost(cost: np.ndarray, supply: np.ndarray, demand: np.ndarray, tolerance: float) -> float:
    """Stops once no edge would save more than `tolerance` a unit, which must exceed the prices' rounding error."""
    rows, columns = cost.shape
    nodes = rows + columns
    # Scaling the masses up and adding 1 to each supply keeps every edge of every plan above zero, so no pivot can
    # stall. Rounding takes the additions out again.
    scale = 4 * rows
    parent, flow = np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)

    # The first plan fills the columns in order from the rows in order.
    i, j, newest, spare, room = 0, -1, 0, supply[0] * scale + 1, 0
    for _ in range(nodes - 1):
        if room:
            i += 1
            newest, parent[i], spare = i, rows + j, supply[i] * scale + 1
        else:
            j += 1
            newest, parent[rows + j], room = rows + j, i, demand[j] * scale + rows * (j == columns - 1)
        flow[newest] = min(spare, room)
        spare, room = spare - flow[newest], room - flow[newest]

    price, depth, path = np.zeros(nodes), np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)
    while True:
        _set_prices(cost, parent, price, depth, path)
        # Take the most underpriced edge of the next few rows that have one.
        gain, row, column = tolerance, -1, -1
        for seen in range(rows):
            if row >= 0 and seen * columns > 4 * nodes:
                break
            i = (i + 1) % rows
            for j in range(columns):
                if price[i] + price[rows + j] - cost[i, j] > gain:
                    gain, row, column = price[i] + price[rows + j] - cost[i, j], i, rows + j
        if row < 0:
            break
        _pivot(row, column, rows, parent, flow, depth)

    total = 0.0
    for node in range(1, nodes):
        total += (flow[node] + scale // 2) // scale * cost[min(node, parent[node]), max(node, parent[node]) - rows]
    return total


@compiled
def _set_prices(cost: np.ndarray, parent: np.ndarray, price: np.ndarray, depth: np.ndarray, path: np.ndarray) -> None:
    """Give each node its depth, and a price such that the two ends of every tree edge add up to its cost."""
    for node in range(1, len(parent)):
        depth[node] = -1
    for start in range(1, len(parent)):
        node, length = start, 0
        while depth[node] < 0:
            path[length], node, length = node, parent[node], length + 1
        for step in range(length - 1, -1, -1):
            node = path[step]
            above = parent[node]
            price[node] = cost[min(node, above), max(node, above) - len(cost)] - price[above]
            depth[node] = depth[above] + 1


@compiled
def _pivot(row: int, column: int, rows: int, parent: np.ndarray, flow: np.ndarray, depth: np.ndarray) -> None:
    """Add the edge from `row` to `column`, push mass round the cycle that it closes, and drop the edge that empties."""
    # Climbing from either end, the edges above nodes of that end's kind lose mass and the others gain it.
    a, b, leaving = row, column, -1
    while a != b:
        if depth[a] >= depth[b]:
            node, loses, a = a, a < rows, parent[a]
        else:
            node, loses, b = b, b >= rows, parent[b]
        if loses and (leaving < 0 or flow[node] < flow[leaving]):
            leaving = node
    amount = flow[leaving]
    for end in (row, column):
        node = end
        while node != a:
            flow[node] += -amount if (node < rows) == (end < rows) else amount
            node = parent[node]

    # The branch that was cut off now hangs from the new edge, so the links up to the cut turn round.
    node, above = (row, column) if leaving < rows else (column, row)
    while above != leaving:
        following = parent[node]
        parent[node], flow[node], amount = above, amount, flow[node]
        node, above = following, node
