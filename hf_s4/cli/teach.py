"""`hf-s4 teach`: write training pairs from plain text."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hf_s4.errors import InputError


def command(
    texts: Annotated[
        list[Path], typer.Argument(help="Text files, folders of .txt files, or pair files (the complex side is used).")
    ],
    output: Annotated[Path, typer.Option(help="The pairs, as FILE.jsonl. FILE.substitutes.json is written beside it.")],
    parser: Annotated[str, typer.Option(help="An English spaCy model: its folder or name.")] = "en_core_web_lg",
    exclude: Annotated[
        list[Path] | None, typer.Option(help="Sentences to keep out with their near-copies, one a line. Repeatable.")
    ] = None,
    cache: Annotated[Path | None, typer.Option(help="A folder that keeps the parses for the next run.")] = None,
) -> None:
    """Rewrite plain sentences by rule, as pairs to train on."""
    if output.suffix != ".jsonl":
        raise InputError(f"--output must name a .jsonl file, not {output}")
    if any(output.resolve() == path.resolve() for path in [*texts, *(exclude or [])]):
        raise InputError(f"--output would overwrite the input {output}")
    try:
        from hf_s4.teacher.lessons import training_rows
        from hf_s4.teacher.parsing import load_parser, parse
        from hf_s4.teacher.substitutes import build_substitutes
    except ModuleNotFoundError as error:
        raise InputError(f"teach needs {error.name}: install the extra hf-s4[teach]") from error
    from rich.console import Console
    from rich.progress import track

    from hf_s4.teacher.corpus import read_sentences
    from hf_s4.text.atomic import atomic_file
    from hf_s4.text.files import read_lines

    model = load_parser(parser)
    sentences = read_sentences(texts, [line for path in exclude or [] for line in read_lines(path)])
    if not sentences:
        raise InputError("the texts hold no complete, cased English sentence of 5 to 70 words")
    substitutes = build_substitutes()
    console = Console(stderr=True)
    docs = track(
        parse(model, sentences, cache), "Rewriting", len(sentences), console=console, disable=not console.is_terminal
    )
    count = 0
    with atomic_file(output) as pairs, atomic_file(output.with_suffix(".substitutes.json")) as table:
        for row in training_rows(docs, substitutes):
            pairs.write(json.dumps(row, ensure_ascii=False) + "\n")
            count += 1
        json.dump([entry._asdict() for entry in substitutes.entries], table, ensure_ascii=False)
    typer.echo(f"Wrote {count:,} pairs from {len(sentences):,} sentences to {output}", err=True)
