"""Running a builder, and writing its pairs as Parquet that stock `load_dataset` opens."""

import logging
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import datasets
import pyarrow.compute as pc
import pyarrow.parquet as pq
from datasets.exceptions import DatasetGenerationError

from hf_s4 import __version__
from hf_s4.alignment.methods import checked_threshold
from hf_s4.corpora.builder import BUILDERS, COLUMNS, ArticlesBuilder
from hf_s4.corpora.layouts import detect
from hf_s4.corpora.report import is_own_output, write_report
from hf_s4.corpora.splits import SPLITS
from hf_s4.errors import InputError
from hf_s4.text.atomic import atomic_folder


def build_dataset(
    corpus: str | Path,
    out: str | Path | None = None,
    *,
    layout: str | None = None,
    method: str | None = None,
    threshold: float | None = None,
    all_levels: bool = False,
    levels: Sequence[str] = (),
    exclude: Sequence[str | Path] | str | Path = (),
    shares: Sequence[int] = (70, 10, 20),
    seed: int = 0,
    num_proc: int = 1,
) -> datasets.DatasetDict:
    """Align a corpus of graded articles into train, validation and test pairs, and write them to `out` if given.

    `layout` is "newsela", "onestop" or "articles", and is detected if None. `method` defaults to "paper" for Newsela
    and "flexible" otherwise. Each harder level is aligned to the simplest, or with `all_levels` to every simpler one.
    `levels` orders level folders, the hardest first. Near-copies of any line of the `exclude` files are dropped.
    `shares` are the percentages of the articles that go to each split.
    """
    corpus = Path(corpus).expanduser()
    layout = layout or detect(corpus)
    if layout not in BUILDERS:
        raise InputError(f"unknown layout {layout!r}: choose {', '.join(BUILDERS)}")
    if num_proc < 1:
        raise InputError(f"the number of processes must be at least 1, not {num_proc}")
    if len(levels) == 1 or len(set(levels)) < len(levels):
        raise InputError("--levels needs two or more different folder names, the hardest first")
    method = method or BUILDERS[layout].METHOD
    settings = {
        "method": method,
        "threshold": checked_threshold(method, threshold),
        "all_levels": all_levels,
        "levels": list(levels),
        "shares": list(shares),
        "seed": seed,
    }
    target = nullcontext() if out is None else atomic_folder(Path(out).expanduser(), replaceable=is_own_output)
    # A fresh cache, so that every run also reports what it skips.
    with target as folder, tempfile.TemporaryDirectory(prefix="hf-s4-") as cache:
        builder = BUILDERS[layout](
            cache_dir=cache, data_dir=str(corpus), exclude=exclude, keep_dropped=True, **settings
        )
        pairs, dropped = _run(builder, num_proc)
        if not pairs:
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in dropped.most_common()) or "no sentences"
            raise InputError(f"{corpus} gave no usable pair ({reasons})")
        for split, share in zip(SPLITS, shares, strict=True):
            if share and split not in pairs:
                logging.getLogger(__name__).warning("There is no %s split: too few articles gave pairs", split)
        if folder:
            excluded = [path.name for path in builder.config.excluded_files]
            report = {"hf_s4": __version__, "layout": layout, **settings, "exclude": excluded}
            _write(folder, pairs, report | {"dropped": dict(dropped.most_common())}, builder.CREDIT)
    return pairs


def _run(builder: ArticlesBuilder, num_proc: int) -> tuple[datasets.DatasetDict, Counter[str]]:
    """The splits that have pairs, in memory, and how many rows were dropped for each reason."""
    try:
        builder.download_and_prepare(num_proc=num_proc if num_proc > 1 else None)
    except DatasetGenerationError as error:
        if isinstance(error.__cause__, OSError | InputError):
            raise error.__cause__ from None
        raise
    except Exception as error:
        # After Ctrl-C, `datasets` waits for its workers, and the wait's timeout hides the interrupt.
        if isinstance(error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
    pairs, dropped = datasets.DatasetDict(), Counter[str]()
    for name, split in builder.info.splits.items():
        if split.num_examples:
            rows = builder.as_dataset(split=name, in_memory=True).data.table
            dropped.update(filter(None, rows["dropped"].to_pylist()))
            kept = rows.filter(pc.equal(rows["dropped"], "")).select(COLUMNS).replace_schema_metadata()
            if kept.num_rows:
                pairs[str(name)] = datasets.Dataset(kept, split=datasets.Split(name))
    return pairs, dropped


def _write(folder: Path, pairs: datasets.DatasetDict, report: dict[str, Any], credit: str) -> None:
    (folder / "data").mkdir()
    splits = {}
    for name, split in pairs.items():
        pq.write_table(split.data.table, folder / "data" / f"{name}-00000-of-00001.parquet")
        splits[name] = {"pairs": len(split), "articles": len(split.unique("article"))}
    write_report(folder, report | {"splits": splits}, credit)
