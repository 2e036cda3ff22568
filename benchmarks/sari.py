"""SARI against a plain Counter version, text to score, with cold caches.

python benchmarks/sari.py SOURCES PREDICTIONS REFERENCES...
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

from hf_s4.scoring import ngrams, sari
from hf_s4.text.files import read_lines


def plain_sari(sources: Sequence[str], predictions: Sequence[str], references: Sequence[Sequence[str]]) -> float:
    """Corpus SARI written straight from its definition. The tests hold the fast version to this one."""
    tokenize = Tokenizer13a()
    totals = [[0, 0, 0] for _ in range(12)]
    for source, prediction, group in zip(sources, predictions, references, strict=True):
        texts = [tokenize(text.lower()).split() for text in (source, prediction, *group)]
        for n in range(1, 5):
            grams = [[tuple(text[i : i + n]) for i in range(len(text) - n + 1)] for text in texts]
            old, new = Counter(grams[0] * len(group)), Counter(grams[1] * len(group))
            human = Counter(gram for reference in grams[2:] for gram in reference)
            add = Counter(new.keys() - old.keys()), Counter(human.keys() - old.keys())
            operations = (add, (old & new, old & human), (old - new, old - human))
            for total, (done, wanted) in zip(totals[3 * n - 3 : 3 * n], operations, strict=True):
                total[0] += (done & wanted).total()
                total[1] += done.total()
                total[2] += wanted.total()
    return 100 * sum(2 * correct / (done + wanted) for correct, done, wanted in totals if correct) / len(totals)


def timed(score: Callable[[], float]) -> tuple[float, float]:
    for cached in (Tokenizer13a.__call__, TokenizerRegexp.__call__, ngrams.split_chunk):
        cached.cache_clear()
    start = time.process_time()
    value = score()
    return time.process_time() - start, value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="sources, predictions, references")
    sources, predictions, *columns = map(read_lines, parser.parse_args().files)
    data = (sources, predictions, list(zip(*columns, strict=True)))
    runs = [(timed(lambda: plain_sari(*data)), timed(lambda: sari(*data).score)) for _ in range(5)]
    (plain_time, plain), (our_time, ours) = map(min, zip(*runs, strict=True))
    print(f"{len(sources):,} sentences, {len(columns)} references; CPU time, best of {len(runs)}")
    print(f"plain Counter  {plain:.4f} in {1000 * plain_time:.0f} ms")
    print(f"hf-s4          {ours:.4f} in {1000 * our_time:.0f} ms: {plain_time / our_time:.1f} times as fast")


if __name__ == "__main__":
    main()
