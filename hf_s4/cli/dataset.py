"""`hf-s4 dataset`: graded articles to sentence pairs."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hf_s4.errors import InputError

_BYTES_PER_PROCESS = 500_000  # less text than this is aligned sooner than a process starts
_MOST_PROCESSES = 8


def command(
    corpus: Annotated[Path, typer.Argument(help="Newsela, OneStopEnglish, level folders, or JSONL article pairs.")],
    out: Annotated[Path, typer.Argument(help="The folder to write, for load_dataset and train.py.")],
    layout: Annotated[str | None, typer.Option(help="newsela, onestop or articles.", show_default="detected")] = None,
    method: Annotated[
        str | None, typer.Option(help="flexible, semantic or paper.", show_default="paper for Newsela, else flexible")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(help="The lowest link score to keep.", show_default="0.4; 15 for paper")
    ] = None,
    all_levels: Annotated[
        bool, typer.Option("--all-levels", help="Align every two levels, not only each to the simplest.")
    ] = False,
    levels: Annotated[str, typer.Option(help="The level folders, hardest first: hard,medium,easy.")] = "",
    exclude: Annotated[
        list[Path] | None, typer.Option(help="Drop near-copies of this file's lines. May be repeated.")
    ] = None,
    shares: Annotated[str, typer.Option(help="Percent of the articles for train, validation and test.")] = "70,10,20",
    seed: Annotated[int, typer.Option(help="Chooses which articles go to which split.")] = 0,
    num_proc: Annotated[
        int | None, typer.Option(min=1, help="Processes to align with.", show_default="the cores, up to 8")
    ] = None,
) -> None:
    """Align articles at several reading levels into train, validation and test pairs."""
    try:
        percentages = [int(share) for share in shares.replace("/", ",").split(",")]
    except ValueError:
        raise InputError(f"--shares needs three whole percentages, such as 70,10,20, not {shares!r}") from None

    from hf_s4.corpora import build_dataset
    from hf_s4.corpora.report import read_report, summary

    build_dataset(
        corpus,
        out,
        layout=layout,
        method=method,
        threshold=threshold,
        all_levels=all_levels,
        levels=[level.strip() for level in levels.split(",") if level.strip()],
        exclude=exclude or (),
        shares=percentages,
        seed=seed,
        num_proc=num_proc or _processes_for(corpus),
    )
    if report := read_report(out.expanduser()):
        print(f"Wrote {out} ({report['layout']} layout, {report['method']} method)\n{summary(report)}")


def _processes_for(corpus: Path) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    most, size = min(cores, _MOST_PROCESSES), 0
    for path in corpus.rglob("*") if corpus.is_dir() else [corpus]:
        size += path.stat().st_size if path.is_file() else 0
        if size >= most * _BYTES_PER_PROCESS:
            break
    return max(1, min(most, size // _BYTES_PER_PROCESS))
