"""One source and its output, laid out for the page: which words differ, and which HAS links."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from rapidfuzz.distance import LCSseq
from scipy.optimize import linear_sum_assignment

from hf_s4.scoring.features import lacks_vectors
from hf_s4.scoring.lexicon import Lexicon, cosines

_TOKENS = re.compile(r"(\s*)(\w+(?:['’]\w+)*|\S)")
_LETTER_WIDTH, _GAP = 7.3, 10  # of the 12-pixel monospace type in the link diagram

Runs = list[tuple[str, bool]]


def differences(source: str, output: str) -> tuple[Runs, Runs]:
    """Each side as runs of text, with whether the other side lacks that run. Case and spacing do not count."""
    sides = [_TOKENS.findall(text) for text in (source, output)]
    marked: tuple[Runs, Runs] = ([], [])
    for step in LCSseq.opcodes(*([token.lower() for _, token in side] for side in sides)):
        spans = (sides[0][step.src_start : step.src_end], sides[1][step.dest_start : step.dest_end])
        for runs, span in zip(marked, spans, strict=True):
            if span:
                space = span[0][0]
                runs += [(space, False), ("".join(map("".join, span))[len(space) :], step.tag != "equal")]
    return marked


def link_diagram(source: str, output: str, lexicon: Lexicon) -> dict[str, Any] | None:
    """Two rows of words and the Hungarian links between them; None when a side has nothing to link."""
    x, y = lexicon.embed(source), lexicon.embed(output)
    if lacks_vectors(x, y):
        return None
    cosine = cosines(x, y)
    # Among equally good matchings, as with a repeated "the", draw the one whose links cross least.
    apart = np.subtract.outer(x.known / len(x.words), y.known / len(y.words)) ** 2
    rows, columns = linear_sum_assignment(cosine - 1e-6 * apart, maximize=True)
    upper, lower = x.known[rows].tolist(), y.known[columns].tolist()
    (top, top_width), (bottom, bottom_width) = _centres(x.words), _centres(y.words)
    return {
        "width": round(max(top_width, bottom_width)),
        "top": [(word, top[i], i in upper) for i, word in enumerate(x.words)],
        "bottom": [(word, bottom[j], j in lower) for j, word in enumerate(y.words)],
        "links": [
            (top[i], bottom[j], value, x.keys[i] == y.keys[j])
            for i, j, value in zip(upper, lower, cosine[rows, columns], strict=True)
        ],
    }


def _centres(words: Sequence[str]) -> tuple[list[int], float]:
    widths = [len(word) * _LETTER_WIDTH + _GAP for word in words]
    return [round(end - width / 2) for end, width in zip(accumulate(widths), widths, strict=True)], sum(widths)
