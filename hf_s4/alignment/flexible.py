"""The default method: soft word matching finds each simple sentence's sources, with order as further evidence."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from hf_s4.alignment.embeddings import embed
from hf_s4.alignment.features import Features, merge_features, source_features
from hf_s4.alignment.order import follow
from hf_s4.alignment.similarity import Comparison

# "source" has a weight for each feature and style, "moves" for each style and move, "merge" for each feature.
Weights = Mapping[str, Any]
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@cache
def fitted_weights(method: str) -> Weights:
    """What benchmarks/fit_aligner.py wrote."""
    return json.loads(WEIGHTS_FILE.read_bytes())[method]


def compare(complex_sentences: Sequence[str], simple_sentences: Sequence[str], method: str) -> Comparison:
    """The "semantic" method is this one with a further measure: the cosine of sentence embeddings."""
    pair = Comparison(complex_sentences, simple_sentences)
    if method == "semantic":
        pair.measures["embedding"] = embed(simple_sentences) @ embed(complex_sentences).T
    return pair


def link_probabilities(pair: Comparison, weights: Weights) -> np.ndarray:
    """[simple, complex]: the probability that the one is a rewrite of all or part of the other."""
    sources = source_probabilities(pair, weights)
    merges = _weigh(merge_features(pair, sources), weights["merge"], (1, *pair.shape))[0]
    merges = sources.max(axis=1, keepdims=True) / (1 + np.exp(-merges))
    merges[np.arange(len(sources)), sources.argmax(axis=1)] = 0
    return np.maximum(sources, merges)


def source_probabilities(pair: Comparison, weights: Weights) -> np.ndarray:
    """[simple, complex]: the probability of being the main source. A row sums to at most 1."""
    moves = np.array(weights["moves"])
    scores = _weigh(source_features(pair), weights["source"], (len(moves), *pair.shape))
    sources = np.minimum(follow(scores, moves).links.sum(axis=0), 1)
    return sources * (pair.simple.lengths > 0)[:, None] * (pair.complex.lengths > 0)


def _weigh(features: Features, weights: Weights, shape: tuple[int, ...]) -> np.ndarray:
    """A weighted sum that holds one feature in memory at a time."""
    total = np.zeros(shape, np.float32)
    for name, values in features:
        total += np.array(weights[name], np.float32).reshape(-1, 1, 1) * values
    return total
