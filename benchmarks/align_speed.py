"""The paper's aligner against its plain sacreBLEU version, and on a generated corpus of Newsela's size.

python benchmarks/align_speed.py [--sets 1911] [--sentences 50] [--method paper] [--num-proc 2]
"""

import argparse
import random
import runpy
import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

import psutil

from hf_s4.alignment import align
from hf_s4.vectors import load_vectors


class Writer:
    """Articles of English words at their natural frequencies, 25 a sentence, reworded and split level by level."""

    def __init__(self) -> None:
        self.chance = random.Random(0)
        self.words = [word for word in load_vectors().words[:30_000] if word.isalpha()]
        self.odds = list(accumulate(1 / (rank + 3) for rank in range(len(self.words))))

    def draw(self, count: int) -> list[str]:
        return self.chance.choices(self.words, cum_weights=self.odds, k=count)

    def levels(self, sentences: int) -> list[list[str]]:
        levels = [[self.draw(self.chance.randint(12, 38)) for _ in range(sentences)]]
        for _ in range(4):
            simpler = []
            for sentence in levels[-1]:
                words, roll = sentence.copy(), self.chance.random()
                words[self.chance.randrange(len(words))] = self.draw(1)[0]
                if roll < 0.15 and len(words) > 12:
                    simpler += [words[: len(words) // 2], words[len(words) // 2 :]]
                elif roll < 0.88:
                    simpler.append(words)
            levels.append(simpler)
        return [[" ".join(words).capitalize() + "." for words in level] for level in levels]


def per_cell(writer: Writer) -> None:
    plain = runpy.run_path(str(Path(__file__).parents[1] / "tests/alignment/plain_paper.py"))["optimum"]
    hard, *_, easy = writer.levels(20)
    start = time.process_time()
    plain(hard, easy)
    slow = (time.process_time() - start) / (len(hard) * len(easy))
    print(f"plain version: {slow * 1e3:.1f} ms a cell")
    for method in ("paper", "flexible"):
        align(hard, easy, method)
        for sentences, repeats in ((50, 50), (500, 2)):
            long, *_, short = writer.levels(sentences)
            start = time.process_time()
            for _ in range(repeats):
                align(long, short, method)
            each = (time.process_time() - start) / repeats
            cell = each / (len(long) * len(short))
            ratio = f", {slow / cell:,.0f} times the plain version" if method == "paper" else ""
            print(f"{method}, {sentences} sentences: {each * 1e3:.1f} ms a pair, {cell * 1e6:.2f} µs a cell{ratio}")


def write_corpus(folder: Path, writer: Writer, sets: int, sentences: int) -> None:
    (folder / "articles").mkdir(parents=True)
    rows = ["slug,language,title,grade_level,version,filename"]
    for number in range(sets):
        for version, level in enumerate(writer.levels(sentences)):
            name = f"story-{number}.en.{version}.txt"
            text = "\n\n".join(" ".join(level[at : at + 3]) for at in range(0, len(level), 3))
            (folder / "articles" / name).write_text(text, encoding="utf-8")
            rows.append(f"story-{number},en,Story,{12 - 2 * version},{version},{name}")
    (folder / "articles_metadata.csv").write_text("\n".join(rows))


def whole_corpus(writer: Writer, options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_corpus(Path(scratch, "corpus"), writer, options.sets, options.sentences)
        command = [sys.executable, "-m", "hf_s4", "dataset", f"{scratch}/corpus", f"{scratch}/out"]
        command += ["--method", options.method, "--num-proc", str(options.num_proc)]
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            try:
                peak = max(peak, sum(part.memory_info().rss for part in [process, *process.children(recursive=True)]))
            except psutil.NoSuchProcess:
                continue
            time.sleep(0.25)
        seconds, used = time.perf_counter() - start, psutil.Process().cpu_times()
    if process.returncode:
        sys.exit(f"hf-s4 dataset failed with status {process.returncode}")
    print(
        f"{options.sets:,} sets of 5 levels, {options.sentences} sentences each, {options.num_proc} processes: "
        f"{seconds:.0f} s ({used.children_user + used.children_system:.0f} s of CPU), "
        f"{peak / 2**20:,.0f} MB resident in all processes together"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=1911, help="0 skips the corpus")
    parser.add_argument("--sentences", type=int, default=50)
    parser.add_argument("--method", default="paper")
    parser.add_argument("--num-proc", type=int, default=2)
    options, writer = parser.parse_args(), Writer()
    per_cell(writer)
    if options.sets:
        whole_corpus(writer, options)


if __name__ == "__main__":
    main()
