"""Sentences a second beside t5-small, the share of the matrix-product limit, and the time that --help takes.

python benchmarks/speed.py SENTENCES [--bulk 384] [--singly 32] [--model DIR]        # needs the bench extra

Every system gets the same random sample and the same threads, is warmed up on other sentences, and is timed by the
wall clock from text to text. A system that needs under 4 seconds repeats the sample, and its median pass counts.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from arithmetic import Pair, epoch_seconds, forward_operations, product_limit
from t5_peers import System, load_peers
from transformers.utils import logging

from hf_s4.checkpoints import load_checkpoint
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.simplifier import Simplifier
from hf_s4.text.files import read_lines

WARM_UP = 4
DEFAULTS, GREEDY = "hf-s4, defaults", "hf-s4, plain greedy"


def median_seconds(work: Callable[[], object], at_least: float = 4.0) -> float:
    passes: list[float] = []
    while sum(passes) < at_least:
        start = time.perf_counter()
        work()
        passes.append(time.perf_counter() - start)
    return statistics.median(passes)


def rates(system: System, warm_up: list[str], bulk: list[str], singly: list[str]) -> tuple[float, float]:
    system(warm_up)
    together = median_seconds(lambda: system(bulk))
    apart = median_seconds(lambda: [system([sentence]) for sentence in singly])
    return len(bulk) / together, len(singly) / apart


def report_arithmetic(folder: str | None, pairs: list[Pair], greedy_rate: float) -> None:
    limit = product_limit()
    print(f"\nMatrix-product limit: {limit / 1e9:.0f} GFLOP/s in float32")

    def report(task: str, operations: int, seconds: float) -> None:
        speed = operations / seconds
        print(
            f"{task:<42}{len(pairs) / seconds:7.1f} a second{speed / 1e9:7.1f} GFLOP/s{speed / limit:6.0%}", flush=True
        )

    model, tokenizer = load_checkpoint(folder)
    report("plain greedy decoding, in bulk", forward_operations(model, tokenizer, pairs), len(pairs) / greedy_rate)
    paper = S4Model(S4Config(vocab_size=model.config.vocab_size, frozen_embeddings=model.config.frozen_embeddings))
    for name, network, batch in (("this model", model, 32), ("the paper's sizes", paper, 64)):
        operations = 3 * forward_operations(network, tokenizer, pairs)  # the backward pass is two products for one
        report(f"training {name}, batches of {batch}", operations, epoch_seconds(network, tokenizer, pairs, batch))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentences", type=Path, help="a sentence a line")
    parser.add_argument("--bulk", type=int, default=384, help="how many to give at once")
    parser.add_argument("--singly", type=int, default=32, help="how many to give one at a time")
    parser.add_argument("--model", help="a checkpoint, in place of the bundled one")
    options = parser.parse_args()
    lines = [line for line in read_lines(options.sentences) if line.strip()]
    random.Random(0).shuffle(lines)
    warm_up, bulk, singly = lines[:WARM_UP], lines[WARM_UP:][: options.bulk], lines[WARM_UP:][: options.singly]
    if not bulk or not singly:
        parser.error(f"too few sentences: the first {WARM_UP} only warm up")
    logging.set_verbosity_error()
    logging.disable_progress_bar()

    command = [sys.executable, "-m", "hf_s4", "--help"]
    print(f"hf-s4 --help: {median_seconds(lambda: subprocess.run(command, capture_output=True, check=True)):.2f} s")
    simplifier = Simplifier(options.model, "cpu")
    peers = load_peers(torch.get_num_threads())
    ours: dict[str, System] = {
        DEFAULTS: lambda sentences: simplifier(sentences, lines=True),
        GREEDY: lambda sentences: simplifier(sentences, lines=True, guard=False),
    }
    words = sum(len(sentence.split()) for sentence in bulk)
    print(f"\nSentences a second on {torch.get_num_threads()} thread(s); {words / len(bulk):.1f} words a sentence")
    print(f"{'':<52}{f'{len(bulk)} in bulk':>13}{f'{len(singly)} singly':>13}")
    found = {}
    for name, system in (ours | peers).items():
        found[name] = rates(system, warm_up, bulk, singly)
        print(f"{name:<52}" + "".join(f"{rate:13.1f}" for rate in found[name]), flush=True)
    for name in ours:
        for peer in peers:
            ratios = (mine / theirs for mine, theirs in zip(found[name], found[peer], strict=True))
            print(f"{f'{name} / {peer}':<52}" + "".join(f"{ratio:12.1f}x" for ratio in ratios))
    written = {name: system(bulk) for name, system in ours.items()}
    for name, texts in written.items():
        print(f"{name} writes {sum(len(text.split()) for text in texts) / words:.0%} of the input's words")
    report_arithmetic(options.model, list(zip(bulk, written[GREEDY], strict=True)), found[GREEDY][0])


if __name__ == "__main__":
    main()
