"""`hf-s4 simplify`"""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import IO, Annotated

import typer

from hf_s4.errors import InputError
from hf_s4.text.atomic import atomic_file
from hf_s4.text.files import open_bytes, stream_lines

_LONG_INPUT = 20_000  # characters from which a progress bar is worth showing


class Level(StrEnum):
    light = "light"
    medium = "medium"
    strong = "strong"


def command(
    text: Annotated[str | None, typer.Argument(help="The text. Without it or --input, standard input.")] = None,
    source: Annotated[Path | None, typer.Option("--input", "-i", help="A plain text or Markdown file.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write here, whole or not at all.")] = None,
    lines: Annotated[bool, typer.Option("--lines", help="A sentence a line; one line out for each line in.")] = False,
    level: Annotated[Level, typer.Option(help="How much to change. light drops no fact.")] = Level.medium,
    model: Annotated[
        str | None, typer.Option(help="A checkpoint folder or Hub id, in place of the bundled one.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each sentence.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show the words changed and the facts dropped.")] = False,
    control: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set one of the level's raw controls. Repeatable.")
    ] = None,
    no_guard: Annotated[bool, typer.Option("--no-guard", help="Allow rewrites that change a fact.")] = False,
    device: Annotated[str | None, typer.Option(help="cpu, cuda, cuda:1, mps...")] = None,
) -> None:
    """Simplify English text, keeping a document's structure."""
    from hf_s4.simplifier import views
    from hf_s4.simplifier.api import Simplifier, check_settings

    controls = dict(map(_control, control or [])) or None
    check_settings(level.value, controls)
    _check_arguments(text, source, output, as_json, diff)
    tally = views.Tally()
    with ExitStack() as stack:
        document, size = _open_input(stack, text, source)
        out = _open_output(stack, output)
        plain = source is not None and source.suffix.lower() == ".txt"
        parts = Simplifier(model, device).stream(
            document, level.value, lines=lines, plain=plain, controls=controls, guard=not no_guard
        )
        paint = typer.style if out.isatty() and not os.environ.get("NO_COLOR") else lambda words, colour: words
        advance = stack.enter_context(_progress(size, wanted=not out.isatty()))
        last = "\n"
        for part in parts:
            for rewrite in part.rewrites:
                counts = tally.add(rewrite)
                if as_json or diff:
                    print(views.as_json(rewrite, *counts) if as_json else views.as_diff(rewrite, paint), file=out)
            if not (as_json or diff):
                out.write(last := part.text)
            advance(len(part.source))
        if out.isatty() and not last.endswith(("\n", "\r")):
            out.write("\n")
        out.flush()
    print(tally.summary(), file=sys.stderr)


def _control(setting: str) -> tuple[str, float]:
    name, _, value = setting.partition("=")
    try:
        return name.strip(), float(value)
    except ValueError:
        raise InputError(f"--control takes NAME=NUMBER, not {setting!r}") from None


def _check_arguments(text: str | None, source: Path | None, output: Path | None, as_json: bool, diff: bool) -> None:
    if text is not None and source is not None:
        raise InputError("give either a text or --input, not both")
    if as_json and diff:
        raise InputError("give either --json or --diff, not both")
    if text and os.path.isfile(text) and Path(text).suffix:  # noqa: PTH113 (Path.is_file raises on a long text)
        raise InputError(f"{text} is a file: to simplify what it holds, use --input {text}")
    if (as_json or diff) and source and output and source.is_file() and output.is_file() and source.samefile(output):
        raise InputError(f"--json and --diff would replace the document {source} with a report: give another --output")


def _open_input(stack: ExitStack, text: str | None, source: Path | None) -> tuple[Iterator[str], int | None]:
    """The lines, and their length in characters if known. A bad file fails here, before the model is loaded."""
    if text is not None and text != "-":
        data = os.fsencode(text if text.endswith("\n") else text + "\n")
        return iter(list(stream_lines(io.BytesIO(data), "the text"))), len(text)
    if source is not None and str(source) != "-":
        stream, name = stack.enter_context(open_bytes(source)), str(source)
    elif sys.stdin is None:
        raise InputError("no text: give one as an argument, with --input, or on standard input")
    elif sys.stdin.isatty():
        print("Type or paste the text, then press Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
        stream, name = io.BytesIO(sys.stdin.buffer.read()), "standard input"
    else:
        stream, name = sys.stdin.buffer, "standard input"
    if stream.seekable():
        start = stream.tell()
        size = sum(map(len, stream_lines(stream, name)))
        stream.seek(start)
        return stream_lines(stream, name), size
    rest = stream_lines(stream, name)
    head = list(islice(rest, 200))
    return chain(head, rest), sum(map(len, head)) if len(head) < 200 else None


def _open_output(stack: ExitStack, output: Path | None) -> IO[str]:
    if output is not None and str(output) != "-":
        return stack.enter_context(atomic_file(output))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    return sys.stdout


@contextmanager
def _progress(size: int | None, wanted: bool) -> Iterator[Callable[[int], None]]:
    """A function that moves a bar on standard error on by so many characters."""
    if not wanted or not sys.stderr.isatty() or (size is not None and size < _LONG_INPUT):
        yield lambda characters: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4) as bar:
        task = bar.add_task("Simplifying", total=size)
        yield lambda characters: bar.advance(task, characters)
