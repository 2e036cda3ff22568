"""The paper's Figure 2: validation BLEU-4 against the number of learnt embeddings."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from hf_s4.study import published
from hf_s4.study.svg import BLUE, GREY, element, label, picture

_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 540, 40, 290


def learnt_size_plot(rows: Sequence[Mapping[str, Any]]) -> str:
    """`rows` are the `learnt_sizes` of `results.json`. The paper's curve is drawn beside them."""
    ours = {row["learnt"]: row["scores"]["bleu"] for row in rows}
    bars = {row["learnt"]: row["intervals"]["bleu"] for row in rows}
    values = [*published.LEARNT_SIZES.values(), *ours.values(), *(end for bar in bars.values() for end in bar)]
    low, high = 5 * math.floor(min(values) / 5), 5 * math.ceil(max(values) / 5)
    decades = math.ceil(math.log10(max(*ours, *published.LEARNT_SIZES)))

    def x(size: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * math.log10(size) / decades, 1)

    def y(bleu: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (bleu - low) / (high - low), 1)

    parts = []
    for bleu in range(low, high + 1, 5):
        parts.append(element("line", x1=_LEFT, x2=_RIGHT, y1=y(bleu), y2=y(bleu), stroke="#d8dee4"))
        parts.append(label(str(bleu), _LEFT - 8, y(bleu) + 4, text_anchor="end"))
    parts += [label(f"{10**n:,}", x(10**n), _BOTTOM + 18, text_anchor="middle") for n in range(decades + 1)]
    parts += [element("path", d=f"M{x(size)} {y(bar[0])}V{y(bar[1])}", stroke=BLUE) for size, bar in bars.items()]
    curves = (("this study, with 95% intervals", ours, BLUE), ("the paper, on Newsela", published.LEARNT_SIZES, GREY))
    for at, (name, curve, colour) in enumerate(curves):
        points = " ".join(f"{x(size)},{y(bleu)}" for size, bleu in curve.items())
        parts.append(element("polyline", points=points, fill="none", stroke=colour, stroke_width=2))
        parts += [element("circle", cx=x(size), cy=y(bleu), r=3.5, fill=colour) for size, bleu in curve.items()]
        parts.append(label(f"● {name}", _LEFT + 240 * at, _TOP - 18, fill=colour))
    middle = (_TOP + _BOTTOM) // 2
    parts.append(label("Learnt embeddings (log scale)", (_LEFT + _RIGHT) / 2, _BOTTOM + 40, text_anchor="middle"))
    parts.append(label("Validation BLEU-4", 20, middle, text_anchor="middle", transform=f"rotate(-90 20 {middle})"))
    return picture("Validation BLEU-4 by the number of learnt embeddings", _RIGHT + 35, _BOTTOM + 55, parts)
