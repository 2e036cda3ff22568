"""Peak memory of loading a table of the S4 paper's size, 645,000 x 300, from a generated GloVe text file (1.6 GB)."""

import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from hf_s4.vectors import load_vectors

ROWS, DIM = 645_000, 300


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    pool = [" ".join(f"{value:.5f}" for value in row) for row in np.random.default_rng(0).normal(0, 0.4, (100, DIM))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "glove.txt"
        with path.open("w") as file:
            file.writelines(f"word{row} {pool[row % len(pool)]}\n" for row in range(ROWS))
        libraries, started = peak_megabytes(), time.process_time()
        table = load_vectors(path)
        seconds = time.process_time() - started
    print(f"{table}: {seconds:.0f} s of CPU, peak {peak_megabytes() - libraries:.0f} MB beyond the libraries")
    print(f"The same table as float32 would take {ROWS * DIM * 4 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
