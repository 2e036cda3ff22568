"""SVG elements as strings. They carry no style sheet, id or script, so several can share a page."""

import re
from html import escape

INK, GREY, BLUE, ORANGE, GREEN = "#1f2328", "#6e7781", "#0b5cad", "#c2410c", "#1a7f37"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def element(name: str, *children: str, **attributes: object) -> str:
    """`children` are markup. An underscore in an attribute's name becomes a hyphen."""
    pairs = "".join(f' {key.replace("_", "-")}="{escaped(str(value))}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{''.join(children)}</{name}>"


def label(text: str, x: float, y: float, **attributes: object) -> str:
    return element("text", escaped(text), x=round(x, 1), y=round(y, 1), **attributes)


def picture(description: str, width: int, height: int, parts: list[str]) -> str:
    """On its own white ground, so that it reads on a dark page too."""
    return element(
        "svg",
        "\n".join([element("rect", width=width, height=height, fill="white"), *parts]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=description,
        font_family="system-ui, sans-serif",
        font_size=12,
        fill=INK,
    )
