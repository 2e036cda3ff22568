"""`hf-s4 train-quality`: fit the quality estimator to your own labels."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def command(
    pairs: Annotated[Path, typer.Argument(help="A TSV or CSV table: source, prediction, and a column a criterion.")],
    out: Annotated[Path, typer.Argument(help="The folder to write, for `hf-s4 quality --estimator`.")],
    labels: Annotated[Path | None, typer.Option(help="A second table with the labels, row for row.")] = None,
) -> None:
    """Fit the quality estimator to pairs labelled good, ok or bad on grammaticality, meaning, simplicity or overall."""
    from hf_s4.quality import read_labelled, save_estimator, train_estimator
    from hf_s4.quality.fitting import validation_table

    estimator, results = train_estimator(read_labelled(pairs, labels))
    save_estimator(estimator, out)
    print(validation_table(results))
    print(f"Wrote {out}", file=sys.stderr)
