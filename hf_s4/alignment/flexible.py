"""The default method: soft word matching, with sentence order as evidence."""

from collections.abc import Sequence

import numpy as np

from hf_s4.alignment.grouping import group
from hf_s4.alignment.links import Link
from hf_s4.alignment.order import FORWARD, follow
from hf_s4.alignment.similarity import Comparison

_WEIGHTS = np.array([6.59, 1.64, 0.28, 3.35, 2.34, -5.76, 11.24, 14.53])


def find_links(complex_sentences: Sequence[str], simple_sentences: Sequence[str], threshold: float) -> list[Link]:
    measures = Comparison(complex_sentences, simple_sentences).measures
    return group(follow(np.exp(np.tensordot(_WEIGHTS, measures, 1) - 3.83), FORWARD).links, threshold)
