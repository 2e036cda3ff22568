"""The part of an estimator that learns from plain text, and needs no labels: pair in, evidence out."""

import re
from typing import NamedTuple

import numpy as np

from hf_s4.quality.faults import find_faults
from hf_s4.quality.features import Features, damage_features, difficulty_features
from hf_s4.quality.fluency import Fluency, Reading
from hf_s4.quality.network import Network
from hf_s4.quality.tokens import is_word, tokenize

# Below this mean cosine of each content word with its nearest on the other side, two texts are about different things.
_RELATED = 0.5
_BRACKETED = re.compile(r"\([^()]*\)")


class Evidence(NamedTuple):
    """`features` includes `broken` and `falsified`, the detectors' probabilities. `faults` are the changed facts."""

    features: Features
    faults: list[str]
    empty: bool

    def note(self, criterion: str, score: float) -> None:
        """Make a score a feature for the criteria that follow. People rate a sentence by its `weakest` aspect."""
        self.features[criterion] = score
        self.features["weakest"] = min(score, self.features.get("weakest", 1))


class Inspector(NamedTuple):
    fluency: Fluency
    broken: Network
    falsified: Network

    def inspect(self, source: str, prediction: str) -> Evidence:
        original = self.fluency.read(source)
        output = self.fluency.read(prediction, original)
        # Dropping an aside in brackets loses no meaning, so the output is then held against the rest of the source.
        main = _without_dropped_asides(source, output)
        features = damage_features(original if main == source else self.fluency.read(main), output)
        inputs = np.array(list(features.values()), np.float32)
        for name, detector in (("broken", self.broken), ("falsified", self.falsified)):
            features[name] = float(0.5 + 0.5 * np.tanh(detector.logits(inputs)[0] / 2))
        empty = not any(map(is_word, output.words)) and source.strip() != prediction.strip()
        faults = find_faults(original, output)
        if max(features["precision"], features["recall"]) < _RELATED:
            faults.append("the output has little to do with the source")
        return Evidence(features | difficulty_features(original, output), faults, empty)


def _without_dropped_asides(source: str, output: Reading) -> str:
    """An aside was dropped if the output has none of the words that only it could have given."""
    if "(" not in source:
        return source
    from_asides = set(filter(is_word, output.words)) - set(tokenize(_BRACKETED.sub(" ", source).lower()))
    if "(" in output.words:
        from_asides.add("(")
    return _BRACKETED.sub(lambda aside: " " if from_asides.isdisjoint(tokenize(aside[0].lower())) else aside[0], source)
