"""`hf-s4 quality`: rate outputs without references."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from heapq import nsmallest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

if TYPE_CHECKING:
    from hf_s4.quality import Estimate
    from hf_s4.scoring.lines import Line

_COLOURS = {"good": "green", "ok": "yellow", "bad": "red"}


class _Rated(NamedTuple):
    line: int
    source: str
    text: str
    estimate: "Estimate"


def command(
    sources: Annotated[Path, typer.Argument(help="The original sentences, one a line.")],
    predictions: Annotated[Path, typer.Argument(help="The simplified sentences, line for line.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each line.")] = False,
    details: Annotated[
        bool, typer.Option("--details", help="Add the source; in JSON also line, text, faults.")
    ] = False,
    worst: Annotated[int | None, typer.Option(min=1, help="Show only so many outputs, the worst first.")] = None,
    estimator: Annotated[Path | None, typer.Option(help="A folder written by `hf-s4 train-quality`.")] = None,
) -> None:
    """Rate each output's grammar, meaning and simplicity, with no references, and say which ones to distrust."""
    from rich.console import Console
    from rich.progress import track

    from hf_s4.quality import load_estimator
    from hf_s4.scoring.lines import corpus_of_files

    corpus = corpus_of_files(sources, {"predictions": predictions}, [])
    rate = load_estimator(estimator).estimate_pair
    lines: Iterable[Line] = corpus.lines()
    if sys.stderr.isatty() and worst:
        lines = track(lines, "Rating", corpus.size, console=Console(stderr=True), transient=True)
    totals: Counter[str] = Counter()

    def rate_all() -> Iterator[_Rated]:
        previous = 0
        for number, source, (text,), _ in lines:
            # Blank lines get a record too, so that the nth record is the nth line.
            for blank in range(previous + 1, number) if as_json and not worst else ():
                yield _Rated(blank, "", "", rate("", ""))
            previous, estimate = number, rate(source, text)
            totals[estimate.overall.label] += 1
            yield _Rated(number, source, text, estimate)

    rated: Iterable[_Rated] = (
        nsmallest(worst, rate_all(), lambda it: it.estimate.overall.score) if worst else rate_all()
    )
    if as_json:
        for item in rated:
            print(json.dumps(_record(item, details or bool(worst))))
        return
    typer.secho(" Line  Grammar    Meaning    Simplicity Overall    Output", bold=True)
    for item in rated:
        typer.echo("\n".join(_rows(item, details)))
    typer.echo(f"\nOverall: {', '.join(f'{totals[label]:,} {label}' for label in _COLOURS)}")


def _record(item: _Rated, details: bool) -> dict[str, Any]:
    if details:
        return {"line": item.line, "source": item.source, "text": item.text, **asdict(item.estimate)}
    return {criterion: asdict(rating) for criterion, rating in item.estimate.ratings.items()}


def _rows(item: _Rated, details: bool) -> Iterator[str]:
    ratings = item.estimate.ratings.values()
    cells = [typer.style(f"{rating.label:4} {rating.score:.2f}", _COLOURS[rating.label]) for rating in ratings]
    yield f"{item.line:5}  {'  '.join(cells)}  {_plain(item.text)}".rstrip()
    if details:
        yield f"{'source:':>49}  {_plain(item.source)}"
    for fault in item.estimate.faults:
        yield f"{'!':>49}  {_plain(fault)}"


def _plain(text: str) -> str:
    """Keeps control characters in a user's text from steering the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
