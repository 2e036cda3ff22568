"""Peak memory and speed of `hf-s4 simplify --lines` as the file grows.

python benchmarks/simplify_memory.py SENTENCES [--sizes 5000 100000] [--model DIR]

The file is repeated to each size, with a new name in every line so that no cache can stop growing for lack of words.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from hf_s4.text.files import iter_lines, read_lines

_LETTERS = str.maketrans("0123456789", "aeioubdkmt")


def run(sentences: list[str], size: int, folder: Path, flags: list[str]) -> tuple[float, float]:
    """Seconds by the wall clock, start-up included, and peak megabytes."""
    source, output = folder / "source.txt", folder / "output.txt"
    with source.open("w", encoding="utf-8") as file:
        for number, sentence in enumerate(islice(cycle(sentences), size)):
            file.write(f"{sentence.rstrip('. ')} in Z{str(number).translate(_LETTERS)}.\n")
    command = [sys.executable, "-m", "hf_s4", "simplify", "--lines", "-i", str(source), "-o", str(output), *flags]
    start = time.perf_counter()
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status or sum(1 for _ in iter_lines(output)) != size:
        sys.exit("hf-s4 simplify failed, or lost lines")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentences", type=Path, help="a sentence a line")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 100_000])
    parser.add_argument("--model", help="a checkpoint, in place of the bundled one")
    options = parser.parse_args()
    sentences = [line for line in read_lines(options.sentences) if line.strip()]
    with tempfile.TemporaryDirectory() as folder:
        for size in options.sizes:
            seconds, peak = run(sentences, size, Path(folder), ["--model", options.model] if options.model else [])
            print(
                f"{size:>9,} sentences: peak {peak:.0f} MB, {seconds:.0f} s, {size / seconds:.0f} a second", flush=True
            )


if __name__ == "__main__":
    main()
