"""`hf-s4 evaluate`: score and compare simplification systems."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

from hf_s4.errors import InputError

if TYPE_CHECKING:
    from hf_s4.scoring.columns import Table
    from hf_s4.scoring.comparison import Comparison
    from hf_s4.scoring.lines import Line


def command(
    sources: Annotated[Path, typer.Argument(help="The original sentences, one a line.")],
    predictions: Annotated[Path, typer.Argument(help="The system's output, line for line.")],
    references: Annotated[list[Path] | None, typer.Argument(help="Files of human simplifications, if any.")] = None,
    compare: Annotated[
        list[Path] | None, typer.Option("--compare", "-c", help="Another system's output. Repeat for more.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object with every score.")] = False,
    report: Annotated[Path | None, typer.Option(help="Write a self-contained HTML page.")] = None,
    examples: Annotated[int, typer.Option(min=0, help="Outputs in each of the page's lists of the worst.")] = 50,
    per_sentence: Annotated[Path | None, typer.Option(help="Write each line's scores as JSON lines.")] = None,
    vectors: Annotated[Path | None, typer.Option(help="Word vectors to use instead of the bundled ones.")] = None,
    paraphrases: Annotated[Path | None, typer.Option(help="A PPDB file, for PAS.")] = None,
    resamples: Annotated[int, typer.Option(min=0, help="Bootstrap resamples; 0 for no intervals.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the bootstrap.")] = 0,
) -> None:
    """Score simplifications, with or without references, beside the unchanged input."""
    from hf_s4.scoring.lines import corpus_of_files
    from hf_s4.text.atomic import atomic_file

    outputs, references = [predictions, *(compare or [])], references or []
    _refuse_overwriting([sources, *outputs, *references, vectors, paraphrases], [report, per_sentence])
    corpus = corpus_of_files(sources, _named(outputs), references)

    from rich.console import Console
    from rich.progress import Progress

    from hf_s4.scoring.comparison import Observer, compare_corpus
    from hf_s4.scoring.lexicon import Lexicon
    from hf_s4.scoring.report import Report

    lexicon = Lexicon(vectors, paraphrases)
    with ExitStack() as stack:
        bar = stack.enter_context(
            Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
        )
        task = bar.add_task("Scoring", total=corpus.size)
        observers: list[Observer] = [lambda batch, _: bar.advance(task, len(batch))]
        if per_sentence:
            observers.append(partial(_write_sentences, stack.enter_context(atomic_file(per_sentence)), corpus.systems))
        if report:
            page, page_file = Report(corpus.systems, lexicon, examples), stack.enter_context(atomic_file(report))
            observers.append(page)
        comparison = compare_corpus(corpus, lexicon, resamples=resamples, seed=seed, observers=observers)
        if report:
            page_file.write(page.html(comparison))

    if as_json:
        print(json.dumps(comparison.to_dict(), indent=2))
    else:
        typer.echo("\n".join(_summary(comparison)))
    if report:
        print(f"Wrote {report}", file=sys.stderr)


def _refuse_overwriting(inputs: Sequence[Path | None], outputs: Sequence[Path | None]) -> None:
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"{path} is already named in this command: write to another file")
        taken.add(path.resolve())


def _named(paths: Sequence[Path]) -> dict[str, Path]:
    """Each system is named by its file: the stem, or as much more of the path as tells the systems apart."""
    from hf_s4.scoring.lines import HUMAN, UNCHANGED

    for describe in (lambda path: path.stem, lambda path: path.name, str, lambda path: str(path.absolute())):
        named = {_printable(describe(path)): path for path in paths}
        if len(named) == len(paths) and not named.keys() & {HUMAN, UNCHANGED}:
            return named
    return {f"{_printable(path.stem)} ({place})": path for place, path in enumerate(paths, 1)}


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def _write_sentences(
    file: IO[str], systems: Sequence[str], batch: Sequence["Line"], scores: Mapping[str, Mapping[str, Any]]
) -> None:
    for row, line in enumerate(batch):
        for name, output in zip(systems, line.outputs, strict=True):
            values = {key: float(column[row]) for key, column in scores[name].items()}
            record = {"line": line.number, "system": name, "source": line.source, "text": output, **values}
            file.write(json.dumps(record) + "\n")


def _summary(comparison: "Comparison") -> Iterator[str]:
    from hf_s4.scoring.columns import notes, tables

    for table in tables(comparison):
        yield from _table_lines(table)
        yield ""
    yield from notes(comparison)
    yield f"Lines: {comparison.lines:,}. Signature: {comparison.signature}"


def _table_lines(table: "Table") -> Iterator[str]:
    """Laid out by hand, because a table fitted to the terminal would cut digits off."""
    rows = [("System", [f"{column.label} " for column in table.columns])]
    for name, cells in table.rows.items():
        rows.append((name, [cell.value + ("*" if cell.differs else " ") for cell in cells]))
        if cells[0].margin:
            rows.append(("", [f"{cell.margin} " for cell in cells]))
    name_width = max(len(name) for name, _ in rows)
    widths = [max(map(len, column)) for column in zip(*(texts for _, texts in rows), strict=True)]
    yield typer.style(table.title, bold=True)
    for name, texts in rows:
        line = " ".join([name.ljust(name_width), *map(str.rjust, texts, widths)]).rstrip()
        yield line if name else typer.style(line, dim=True)
