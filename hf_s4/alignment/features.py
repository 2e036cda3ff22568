"""The evidence that the flexible method weighs. Each feature broadcasts to [simple sentence, complex sentence]."""

from collections.abc import Iterator

import numpy as np

from hf_s4.alignment.similarity import Comparison

Features = Iterator[tuple[str, np.ndarray]]


def source_features(pair: Comparison) -> Features:
    """Evidence that a complex sentence is a simple sentence's main source."""
    yield "bias", np.ones(1)
    yield from pair.measures.items()
    for name in ("trigrams", "simple_words_claimed", "complex_words_claimed"):
        yield f"root_{name}", np.sqrt(pair.measures[name])
    for name in filter(pair.measures.__contains__, ("meaning", "embedding")):
        cosines = pair.measures[name]
        yield f"{name}_over_other_sources", cosines - cosines.mean(axis=1, keepdims=True)
        yield f"{name}_over_other_rewrites", cosines - cosines.mean(axis=0, keepdims=True)
        yield f"{name}_under_best_source", cosines - cosines.max(axis=1, keepdims=True)
        # Documents that share a meaning but little wording are reworded: there a faint likeness is a link.
        yield f"typical_best_{name}", cosines.max(axis=1).mean()
    closest = pair.measures["trigrams"].max(axis=1)
    yield "typical_best_trigrams", closest.mean()
    yield "very_best_trigrams", closest.max()

    yield "simple_length", np.log1p(pair.simple.mass)[:, None] / 3
    yield "complex_length", np.log1p(pair.complex.mass) / 3
    easy, hard = (
        (np.arange(len(side.mass), dtype=np.float32) + 0.5) / len(side.mass) for side in (pair.simple, pair.complex)
    )
    yield "off_diagonal", np.abs(easy[:, None] - hard)


def merge_features(pair: Comparison, sources: np.ndarray) -> Features:
    """Evidence that a simple sentence also draws on a second source, given the probabilities of its main one."""
    main = sources.argmax(axis=1)
    weighted = pair.simple.weighted
    new_words = np.empty(sources.shape, np.float32)
    for row, (start, end) in enumerate(zip(weighted.indptr, weighted.indptr[1:], strict=False)):
        matches = pair.simple_matches[weighted.indices[start:end]] ** 2
        new_words[row] = weighted.data[start:end] @ np.maximum(matches - matches[:, main[row], None], 0)
    yield "bias", np.ones(1)
    yield "share_that_only_it_explains", new_words / (pair.simple.mass[:, None] + 1)
    yield "next_to_main_source", np.abs(np.arange(sources.shape[1]) - main[:, None]) == 1
    yield "used_by_another_sentence", np.minimum(sources.sum(axis=0) - sources, 1)
    yield "root_chance_as_main_source", np.sqrt(sources)
    for name in ("complex_words_claimed", "complex_words_echoed", "trigrams", "embedding"):
        if name in pair.measures:
            yield name, pair.measures[name]
