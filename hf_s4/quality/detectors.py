"""Trains the two networks that tell sound pairs from broken and from falsified ones."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from hf_s4.quality.corruptions import BREAKING, FALSIFYING, SOUND, Edit, Editor
from hf_s4.quality.faults import find_faults
from hf_s4.quality.fluency import Fluency, Reading
from hf_s4.quality.network import Network


class Example(NamedTuple):
    source: Reading
    output: Reading
    kind: str  # the name of the corruption, or "sound"


def make_examples(pairs: Sequence[tuple[str, str]], fluency: Fluency) -> Iterator[Example]:
    """For each pair, two sound outputs, two broken ones and a falsified one, as far as the edits apply."""
    random = Random(0)
    readings = [(fluency.read(source), fluency.read(target)) for source, target in pairs]
    readings = [pair for pair in readings if not find_faults(*pair)]
    others = [source for source, _ in readings]

    def edited(text: Reading, edits: Sequence[Edit]) -> tuple[Reading, str]:
        for edit in random.sample(edits, len(edits)):
            tokens = edit(Editor(text, others, random))
            if tokens and tokens != text.tokens:
                return fluency.read(" ".join(tokens)), edit.__name__
        return text, "sound"

    for source, target in readings:
        trimmed, _ = edited(random.choice([source, source, target]), SOUND)
        yield Example(source, target, "sound")
        yield Example(source, trimmed, "sound")
        for edits in (BREAKING, BREAKING, FALSIFYING):
            output, kind = edited(random.choice([source, trimmed, target, target]), edits)
            if edits is BREAKING and kind != "sound" and random.random() < 0.15:
                output, _ = edited(output, BREAKING + FALSIFYING)
            yield Example(source, output, kind)


def is_one_of(kinds: Sequence[str], edits: Sequence[Edit]) -> np.ndarray:
    return np.isin(kinds, [edit.__name__ for edit in edits])


def train_detectors(features: np.ndarray, kinds: Sequence[str], named: np.ndarray) -> tuple[Network, Network]:
    """The second network skips the broken pairs, which may or may not be false, and those that a rule has `named`."""
    broken, falsified = is_one_of(kinds, BREAKING), is_one_of(kinds, FALSIFYING)
    rest = ~broken & ~named
    return _train(features, broken), _train(features[rest], falsified[rest])


def _train(features: np.ndarray, damaged: np.ndarray, epochs: int = 30) -> Network:
    from sklearn.neural_network import MLPClassifier

    mean, spread = features.mean(0), features.std(0) + 0.05
    scaled = ((features - mean) / spread).astype(np.float32)
    model = MLPClassifier(
        (64,), alpha=0.1, batch_size=256, learning_rate_init=0.002, random_state=np.random.RandomState(0)
    )
    for _ in range(epochs):
        model.partial_fit(scaled, damaged, classes=[False, True])
    return Network.from_sklearn(model, mean, spread)
