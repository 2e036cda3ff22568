"""`hf-s4 attention`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hf_s4.cli.simplify import Level
from hf_s4.errors import InputError


def command(
    text: Annotated[str, typer.Argument(help="One sentence.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="An .svg or .html file.", show_default="SVG on standard output"),
    ] = None,
    model: Annotated[str | None, typer.Option(help="A checkpoint, in place of the bundled one.")] = None,
    level: Annotated[Level, typer.Option(help="How much to change.")] = Level.medium,
    simplified: Annotated[str | None, typer.Option(help="Follow this text, not the model's own output.")] = None,
) -> None:
    """Draw the model's attention for a sentence, marking which words it copied and which it generated."""
    suffix = output.suffix.lower() if output else ".svg"
    if suffix not in (".svg", ".html", ".htm"):
        raise InputError(f"--output must end in .svg or .html, and {output} does not")

    from hf_s4.checkpoints import load_checkpoint
    from hf_s4.study.attention import trace_attention
    from hf_s4.study.heat_map import heat_map, heat_map_page
    from hf_s4.text.atomic import atomic_file

    attention = trace_attention(*load_checkpoint(model), text, simplified, level=level.value)
    drawing = heat_map(attention) + "\n" if suffix == ".svg" else heat_map_page(attention)
    if output is None:
        sys.stdout.buffer.write(drawing.encode())
        return
    with atomic_file(output) as file:
        file.write(drawing)
    print(attention.text)
    print(f"Wrote {output}", file=sys.stderr)
