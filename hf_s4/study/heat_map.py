"""An attention matrix as SVG or HTML: a column for each source word, a row for each word written."""

from dataclasses import dataclass

from hf_s4.study.svg import BLUE, GREEN, GREY, INK, ORANGE, element, escaped, label, picture

END = "(end)"
_CELL, _LETTER, _MARGIN = 18, 7, 12
_LONGEST_LABEL = 24
_FAINTEST = 0.005
_COPIED = {"fill": INK}
_GENERATED = {"fill": ORANGE, "font_weight": "bold"}
_OFFERED = {"fill": GREEN, "font_style": "italic"}


@dataclass(frozen=True)
class Attention:
    text: str  # the output as a sentence
    source: list[str]
    offered: list[bool]  # for each source word: is it a substitute that the tokenizer offered?
    output: list[str]
    copied_from: list[int]  # for each output word: its source position, or -1 if it was generated
    weights: list[list[float]]  # output x source; each row sums to 1


def heat_map(attention: Attention) -> str:
    rows, columns = ([_short(word) for word in words] for words in (attention.output, attention.source))
    left = 2 * _MARGIN + _LETTER * max(map(len, rows), default=0)
    top = 2 * _MARGIN + _LETTER * max(map(len, columns))
    right, bottom = left + _CELL * len(columns), top + _CELL * len(rows)
    parts = [element("rect", x=left, y=top, width=right - left, height=bottom - top, fill="#f6f8fa")]
    for column, word in enumerate(columns):
        x, y = left + _CELL * column + 13, top - 6
        style = _OFFERED if attention.offered[column] else {}
        parts.append(label(word, x, y, transform=f"rotate(-60 {x} {y})", **style))
    for row, word in enumerate(rows):
        y, origin = top + _CELL * row, attention.copied_from[row]
        style = _COPIED if origin >= 0 else _GENERATED
        if origin >= 0 and attention.offered[origin]:
            style = _OFFERED
        parts.append(label(word, left - 6, y + 13, text_anchor="end", **style))
        for column, weight in enumerate(attention.weights[row]):
            if weight >= _FAINTEST or column == origin:
                tip = f"{attention.output[row]} ← {attention.source[column]}: {weight:.0%}"
                parts.append(_cell(left + _CELL * column, y, weight, tip))
        if origin >= 0:
            centre = {"cx": left + _CELL * origin + _CELL // 2, "cy": y + _CELL // 2}
            parts.append(element("circle", r=3, fill="white", stroke=INK, pointer_events="none", **centre))

    key = [("○ copied from that word", _COPIED), ("generated", _GENERATED), ("darker: more attention", {"fill": GREY})]
    if any(attention.offered):
        key.insert(2, ("offered substitute", _OFFERED))
    x = _MARGIN
    for text, style in key:
        parts.append(label(text, x, bottom + 24, **style))
        x += _LETTER * len(text) + _MARGIN
    width = max(x, right + _MARGIN + _LETTER * max(map(len, columns)) // 2)
    return picture(f"Attention while writing: {attention.text}", width, bottom + 24 + _MARGIN, parts)


def heat_map_page(attention: Attention) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Attention</title>\n'
        f'<body style="font-family: system-ui, sans-serif">\n<p>{escaped(attention.text)}</p>\n'
        f"{heat_map(attention)}\n</body>\n</html>\n"
    )


def _cell(x: int, y: int, weight: float, tip: str) -> str:
    title = element("title", escaped(tip))
    return element("rect", title, x=x, y=y, width=_CELL, height=_CELL, fill=BLUE, fill_opacity=f"{weight:.2f}")


def _short(word: str) -> str:
    return word if len(word) <= _LONGEST_LABEL else word[: _LONGEST_LABEL - 1] + "…"
