"""Histograms with fixed bins, which can be filled a batch at a time, and their coordinates for SVG."""

import math
from typing import Any

import numpy as np

# The drawing area inside a 360 x 210 view box.
LEFT, RIGHT, TOP, BOTTOM = 38, 346, 10, 184


class Histogram:
    """The share of lines in each bin, for each row of the table. The outer bins take whatever lies beyond them."""

    def __init__(self, key: str, title: str, ticks: range, bins: int, *, scale: float = 1) -> None:
        self.key, self.title, self.ticks, self.scale = key, title, ticks, scale
        self.edges = np.linspace(ticks[0], ticks[-1], bins + 1)
        self.counts: dict[str, np.ndarray] = {}

    def add(self, name: str, values: np.ndarray) -> None:
        clipped = np.clip(values * self.scale, self.edges[0], self.edges[-1])
        self.counts[name] = self.counts.get(name, 0) + np.histogram(clipped, self.edges)[0]

    def drawing(self) -> dict[str, Any]:
        shares = {name: 100 * counts / max(1, counts.sum()) for name, counts in self.counts.items()}
        highest = max(share.max() for share in shares.values())
        step = next(step for step in (5, 10, 20, 25) if highest <= 4 * step)
        top = step * max(1, math.ceil(highest / step))

        def x(value: Any) -> Any:
            return np.interp(value, self.edges[[0, -1]], [LEFT, RIGHT]).round(1)

        def y(share: Any) -> Any:
            return np.interp(share, [0, top], [BOTTOM, TOP]).round(1)

        centres = x((self.edges[1:] + self.edges[:-1]) / 2)
        return {
            "title": self.title,
            "left": LEFT,
            "right": RIGHT,
            "bottom": BOTTOM,
            "first": centres[0],
            "last": centres[-1],
            "x_ticks": [(x(tick), f"{tick}{'+' * (tick == self.ticks[-1])}") for tick in self.ticks],
            "y_ticks": [(y(tick), f"{tick}%") for tick in range(0, top + 1, step)],
            "curves": {name: " ".join(map("{},{}".format, centres, y(share))) for name, share in shares.items()},
        }
