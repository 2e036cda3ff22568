"""Collects what the report shows while the lines stream past, then fills the template."""

import heapq
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from hf_s4.scoring.columns import notes, tables
from hf_s4.scoring.comparison import Comparison
from hf_s4.scoring.lexicon import Lexicon
from hf_s4.scoring.lines import HUMAN, UNCHANGED, Line
from hf_s4.scoring.report.examples import differences, link_diagram
from hf_s4.scoring.report.plots import Histogram

# An unchanged sentence has a low SARI and a garbled one may not, so the two orders find different faults.
_ORDERS = {
    "mas": ("meaning", "from the lowest MAS, which matches every word to its nearest on the other side"),
    "sari": ("SARI", "from the lowest SARI"),
}
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8e6bd0", "#a0761d")


class Example(NamedTuple):
    line: Line
    output: str
    scores: dict[str, float]
    source_flesch: float


class Report:
    """An observer for `compare_corpus`. It keeps the `examples` worst lines of each system in each order."""

    def __init__(self, systems: Sequence[str], lexicon: Lexicon, examples: int = 50) -> None:
        self._systems, self._lexicon, self._examples = systems, lexicon, examples
        self._worst: dict[tuple[str, str], list[Example]] = {}
        self._histograms = [
            Histogram("words_per_sentence", "Words per sentence", range(0, 51, 10), 10),
            Histogram("flesch", "Flesch reading ease", range(-20, 121, 20), 14),
            Histogram("length_ratio", "Length, as % of the source's", range(0, 151, 25), 15, scale=100),
        ]

    def __call__(self, batch: Sequence[Line], scores: Mapping[str, Mapping[str, np.ndarray]]) -> None:
        for name, values in scores.items():
            has_words = values["words_per_sentence"] > 0
            for histogram in self._histograms:
                if histogram.key != "length_ratio":
                    histogram.add(name, values[histogram.key][has_words])
                elif name != UNCHANGED:
                    histogram.add(name, values[histogram.key])
        for place, name in enumerate(self._systems):
            for order in filter(scores[name].__contains__, _ORDERS):
                found = [
                    Example(
                        batch[row],
                        batch[row].outputs[place],
                        {key: float(values[row]) for key, values in scores[name].items()},
                        float(scores[UNCHANGED]["flesch"][row]),
                    )
                    for row in np.argsort(scores[name][order], kind="stable")[: self._examples]
                ]
                kept = self._worst.get((name, order), [])
                self._worst[name, order] = heapq.nsmallest(self._examples, kept + found, partial(_score, order))

    def html(self, comparison: Comparison) -> str:
        environment = Environment(
            loader=PackageLoader("hf_s4.scoring.report", "."),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        colours = {name: _COLOURS[place % len(_COLOURS)] for place, name in enumerate(self._systems)}
        return environment.get_template("page.html").render(
            comparison=comparison,
            systems=self._systems,
            colours=colours | {UNCHANGED: "#9aa3ad", HUMAN: "currentColor"},
            unchanged=UNCHANGED,
            human=HUMAN,
            tables=tables(comparison),
            notes=notes(comparison),
            plots=[histogram.drawing() for histogram in self._histograms],
            worst=[(name, *_ORDERS[order], found) for (name, order), found in self._worst.items() if found],
            differences=differences,
            link_diagram=partial(link_diagram, lexicon=self._lexicon),
        )


def _score(order: str, example: Example) -> float:
    return example.scores[order]
