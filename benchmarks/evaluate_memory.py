"""Peak memory and speed of `hf-s4 evaluate --report` as the corpus grows.

python benchmarks/evaluate_memory.py SOURCES PREDICTIONS [REFERENCES...] [--pairs 10000 1000000]

The files are repeated to each size, with a new word on every line so that no cache can stop growing for lack of words.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from hf_s4.text.files import read_lines


def run(files: list[Path], pairs: int, folder: Path) -> tuple[float, float]:
    """Seconds of CPU time, and peak megabytes."""
    copies = [folder / f"{place}.txt" for place in range(len(files))]
    for original, copy in zip(files, copies, strict=True):
        with copy.open("w", encoding="utf-8") as file:
            file.writelines(f"{line} w{n}\n" for n, line in enumerate(islice(cycle(read_lines(original)), pairs)))
    command = [sys.executable, "-m", "hf_s4", "evaluate", *map(str, copies), "--report", str(folder / "report.html")]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("hf-s4 evaluate failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="sources, predictions, references")
    parser.add_argument("--pairs", type=int, nargs="+", default=[5_000, 50_000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for pairs in arguments.pairs:
            seconds, peak = run(arguments.files, pairs, Path(folder))
            print(f"{pairs:>9,} pairs: peak {peak:.0f} MB, {seconds:.0f} s of CPU time", flush=True)


if __name__ == "__main__":
    main()
