"""`hf-s4 reproduce`"""

from pathlib import Path
from typing import Annotated

import typer

from hf_s4.errors import InputError

SETTINGS = {"context_settings": {"allow_extra_args": True, "ignore_unknown_options": True}}


def command(
    context: typer.Context,
    corpus: Annotated[Path, typer.Argument(help="Newsela, OneStopEnglish, or the output of `hf-s4 dataset`.")],
    out: Annotated[Path, typer.Argument(help="The study's folder. Repeat the command to resume.")],
    size: Annotated[
        str, typer.Option(help="small (minutes), medium (about two hours on one core) or paper (a GPU).")
    ] = "medium",
    steps: Annotated[int | None, typer.Option(min=1, help="Steps of phase 1.", show_default="the size's")] = None,
    asset: Annotated[Path | None, typer.Option(help="ASSET's folder, to test on it too.")] = None,
    links: Annotated[
        Path | None, typer.Option(help="Gold word links, as in MultiMWA.", show_default="found by diff")
    ] = None,
    system: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="A row for an output on OUT/outputs/corpus/sources.txt. Repeatable."),
    ] = None,
    asset_system: Annotated[
        list[str] | None, typer.Option(metavar="NAME=FILE", help="A row for an output on ASSET. Repeatable.")
    ] = None,
    extra: Annotated[list[Path] | None, typer.Option(help="More pairs to train on. Repeatable.")] = None,
    learnt: Annotated[
        list[int] | None, typer.Option(min=1, help="A learnt vocabulary to try. Repeatable.", show_default="the size's")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Models to train at once.")] = 1,
) -> None:
    """Rerun the S4 paper's experiments. Further flags of `hf-s4 train`, after OUT, apply to every variant."""
    systems, asset_systems = _named(system), _named(asset_system)

    from hf_s4.study.experiment import reproduce

    reproduce(
        corpus,
        out,
        size=size,
        flags=[*context.args, *(["--max_steps", str(steps)] if steps else [])],
        learnt_sizes=learnt or (),
        extra=extra or (),
        asset=asset,
        links=links,
        systems=systems,
        asset_systems=asset_systems,
        jobs=jobs,
    )
    print(f"Wrote {out / 'results.md'}")


def _named(entries: list[str] | None) -> dict[str, Path]:
    """A bare FILE is named after itself."""
    files: dict[str, Path] = {}
    for entry in entries or ():
        name, _, path = ("", "", entry) if "=" not in entry or Path(entry).exists() else entry.partition("=")
        name = name or Path(path).stem
        if name in files:
            raise InputError(f"two systems are named {name!r}: write NAME=FILE")
        files[name] = Path(path).expanduser()
    return files
