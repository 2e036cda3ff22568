"""`hf-s4 export`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hf_s4.errors import InputError


def command(
    out: Annotated[Path, typer.Argument(help="The folder to write.")],
    model: Annotated[str | None, typer.Option(help="A checkpoint, in place of the bundled one.")] = None,
    dataset: Annotated[Path | None, typer.Option(help="Export this output of `hf-s4 dataset` instead.")] = None,
    slim: Annotated[bool, typer.Option("--slim", help="Leave out the code and the bundled vectors.")] = False,
    upload: Annotated[str | None, typer.Option(metavar="USER/NAME", help="Then send it to the Hub.")] = None,
    private: Annotated[bool, typer.Option("--private", help="Upload only to a private repository.")] = False,
) -> None:
    """Write a Hub-ready folder with its card: a model's weights and code, or a dataset."""
    from hf_s4 import publishing

    if dataset is not None and (model or slim):
        raise InputError("--dataset goes with neither --model nor --slim")
    if slim and upload:
        raise InputError("a --slim folder does not load through transformers, so it is not for the Hub")
    if upload is not None:
        publishing.check_repo_id(upload)
    elif private:
        raise InputError("--private goes with --upload")
    if dataset is None:
        publishing.export_model(out, model, slim=slim)
    else:
        publishing.export_dataset(out, dataset)
    print(f"Wrote {out}", file=sys.stderr)
    if upload:
        print(publishing.upload(out, upload, dataset=dataset is not None, private=private))
