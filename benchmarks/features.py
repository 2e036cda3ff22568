"""Pairs a second for the seven alignment features in one process, text to numbers, beside a plain version.

python benchmarks/features.py SOURCES PREDICTIONS
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment, linprog
from scipy.spatial.distance import cdist

from hf_s4.scoring import pair_features
from hf_s4.scoring.lexicon import Lexicon
from hf_s4.text.files import read_lines


def plain_features(x: np.ndarray, y: np.ndarray) -> dict[str, float | np.ndarray]:
    """The six vector features straight from their definitions. The tests hold the fast version to this one."""
    x, y = x.astype(float), y.astype(float)
    cosine = 1 - cdist(x, y, "cosine")
    n, m = cosine.shape
    sums = np.vstack([np.kron(np.eye(n), np.ones(m)), np.kron(np.ones(n), np.eye(m))])
    return {
        "aes": 1 - cdist([x.sum(0)], [y.sum(0)], "cosine").item(),
        "aas": cosine.mean(),
        "mas_source": cosine.max(1).mean(),
        "mas_prediction": cosine.max(0).mean(),
        "has": cosine[linear_sum_assignment(-cosine)].mean(),
        "wmd": linprog(cdist(x, y).ravel(), A_eq=sums, b_eq=[1 / n] * n + [1 / m] * m).fun,
        "dwe": x.mean(0) - y.mean(0),
    }


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs=2, help="sources, predictions")
    sources, predictions = map(read_lines, parser.parse_args().files)
    lexicon = Lexicon()
    sample = [(lexicon.embed(x), lexicon.embed(y)) for x, y in zip(sources[:100], predictions[:100], strict=True)]
    vectors = [(x.vectors, y.vectors) for x, y in sample if len(x.known) and len(y.known)]
    plain = len(vectors) / best_time(lambda: [plain_features(x, y) for x, y in vectors])
    ours = len(sources) / best_time(lambda: pair_features(sources, predictions))
    print(f"{len(sources):,} pairs; CPU time, best of 3")
    print(f"plain SciPy, without PAS or look-ups  {plain:,.0f} pairs a second")
    print(f"hf-s4, all seven                      {ours:,.0f} pairs a second: {ours / plain:.0f} times as fast")


if __name__ == "__main__":
    main()
