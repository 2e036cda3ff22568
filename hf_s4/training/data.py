"""Pair files to the training and validation rows."""

import logging
import math
import zlib
from typing import Any

from hf_s4.errors import InputError
from hf_s4.model.words import split_words
from hf_s4.text.pairs import Pair, read_pairs
from hf_s4.text.repair import repair
from hf_s4.training.controls import MEASURED
from hf_s4.training.settings import RunOptions

logger = logging.getLogger(__name__)


def load_rows(options: RunOptions, controls: list[str], max_words: int) -> tuple[list[Pair], list[Pair]]:
    """Training and validation rows that share no source sentence. A test split is never used."""
    splits: dict[str, list[Pair]] = {"train": [], "validation": []}
    too_long = 0
    for path in options.data:
        for split, pairs in read_pairs(path).items():
            for pair in pairs if split in splits else ():
                row = _row(pair, path, options, controls)
                if row["length"] > max_words or len(split_words(row["simple"])) > 2 * max_words:
                    too_long += 1
                else:
                    splits[split].append(row)
    if too_long:
        logger.warning("Left out %d pair(s) longer than --max_source_words (%d).", too_long, max_words)
    train, validation = splits["train"], splits["validation"]
    pool = validation or train
    size = options.validation_size if validation else min(options.validation_size, math.ceil(len(train) / 10))
    validation = sorted(pool, key=_source_order)[:size]
    held_out = {_source_order(row) for row in validation}
    train = [row for row in train if _source_order(row) not in held_out]
    if not train:
        raise InputError(
            f"too few pairs in {', '.join(options.data)}: training needs a train split with at least two "
            f"different source sentences of up to {max_words} words"
        )
    return train, validation


def _source_order(row: Pair) -> tuple[int, str]:
    """A fixed shuffle that keeps the rows of one source together."""
    source = "".join(row["complex"].lower().split())
    return zlib.crc32(source.encode(errors="replace")), source


def _row(pair: Pair, path: str, options: RunOptions, controls: list[str]) -> Pair:
    row: dict[str, Any] = {
        side: repair(pair[side]) if options.repair_text else pair[side] for side in ("complex", "simple")
    }
    row["length"] = len(split_words(row["complex"]))
    given = [pair.get(name) for name in controls]
    for name, value in zip(controls, given, strict=True):
        if not isinstance(value, int | float) and name not in MEASURED:
            raise InputError(f"{path} has no numeric column for the control {name!r}, which cannot be measured")
    row["controls"] = [float(value) if isinstance(value, int | float) else math.nan for value in given]
    if options.learn_tags:
        tags = pair.get("tags")
        if not isinstance(tags, list) or len(tags) != row["length"]:
            raise InputError(f"{path}: --learn_tags needs `tags`, one for each word of {row['complex'][:60]!r}")
        row["tags"] = "|".join(map(str, tags))
    return row
