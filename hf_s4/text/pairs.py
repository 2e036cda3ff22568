"""Complex and simple sentence pairs, from a file or a dataset folder."""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from hf_s4.errors import InputError
from hf_s4.text.files import open_bytes
from hf_s4.text.jsonl import iter_records
from hf_s4.text.tables import match_columns, read_table

_STEMS = {
    "complex": "complex original orig source src normal standard difficult hard input before",
    "simple": "simple simplified simplification simplifications simp target tgt trg dst easy plain output "
    "reference references after",
}
COLUMNS = {
    name: [stem + ending for ending in ("", " sentence", " text", " sent", " english") for stem in stems.split()]
    for name, stems in _STEMS.items()
}
_JSON = (".jsonl", ".ndjson", ".json")
_ARROW = (".parquet", ".pq", ".arrow")
_DATA = (".tsv", ".csv", ".txt", *_JSON, *_ARROW)
_NOT_DATA = re.compile(r"readme|licen[cs]e|dataset_(infos?|dict)$|state$", re.IGNORECASE)
_SPLITS = {"train": "train training", "validation": "validation valid val dev tune", "test": "test testing eval"}

Pair = dict[str, Any]


def read_pairs(path: str | Path) -> dict[str, list[Pair]]:
    """Split name -> rows with `complex`, `simple` and any other columns. A single file is the split "train"."""
    path = Path(path)
    files = _split_files(path) if path.is_dir() else {"train": [path]}
    splits = {split: [pair for file in files[split] for pair in _pairs(file)] for split in files}
    if not any(splits.values()):
        raise InputError(f"{path} holds no sentence pairs")
    return {split: pairs for split, pairs in splits.items() if pairs}


def _split_files(folder: Path) -> dict[str, list[Path]]:
    """The data files of each split, told by their names or their folders' names."""
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.suffix.lower() in _DATA
        and file.is_file()
        and not _NOT_DATA.match(file.stem)
        and not any(part.startswith((".", "__", "~$", "cache-")) for part in file.relative_to(folder).parts)
    ]
    # Text files beside Parquet are a dataset's notes and reports.
    files = [file for file in files if file.suffix.lower() in _ARROW] or files
    if not files:
        raise InputError(f"{folder} holds no TSV, CSV, JSONL or Parquet files and is not a saved dataset")
    named = {file: _split_of(file.relative_to(folder)) for file in files}
    if not any(named.values()):
        return {"train": files}
    for file in files:
        if not named[file]:
            logging.getLogger(__name__).warning(
                "%s: skipped, as its name says neither train, validation nor test", file
            )
    splits = {split: [file for file in files if named[file] == split] for split in _SPLITS}
    return {split: members for split, members in splits.items() if members}


def _split_of(file: Path) -> str | None:
    for word in reversed(re.findall("[a-z]+", str(file).lower())):
        for split, spellings in _SPLITS.items():
            if word in spellings.split():
                return split
    return None


def _pairs(file: Path) -> Iterator[Pair]:
    empty = []
    for place, record in _records(file):
        found = _column_names(tuple(record))
        for name in COLUMNS:
            if name not in found:
                raise InputError(f"{file}, {place}: no column {name!r}; it has {', '.join(record)[:200] or 'none'}")
        source, targets = _text(record.pop(found["complex"]), file, place), record.pop(found["simple"])
        for target in targets if isinstance(targets, list) and targets else [targets]:
            if (target := _text(target, file, place)) and source:
                yield {"complex": source, "simple": target, **record}
            else:
                empty.append(place)
    if empty:
        logging.getLogger(__name__).warning(
            "%s: skipped %d pair(s) with an empty side, the first at %s", file, len(empty), empty[0]
        )


@lru_cache(maxsize=64)
def _column_names(header: tuple[str, ...]) -> dict[str, str]:
    return {name: header[at] for name, at in match_columns(header, COLUMNS).items()}


def _text(value: Any, file: Path, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | None):
        raise InputError(f"{file}, {place}: expected a sentence, found a {type(value).__name__}")
    return "" if value is None or value != value else str(value).strip()


def _records(file: Path) -> Iterable[tuple[str, Pair]]:
    if file.suffix.lower() in _ARROW:
        return ((f"row {number}", record) for number, record in enumerate(_arrow_records(file), 1))
    if file.suffix.lower() in _JSON:
        return ((f"line {line}", record) for line, record in iter_records(file))
    return ((f"line {row.line}", row.cells) for row in read_table(file, COLUMNS, headerless=True))


def _arrow_records(file: Path) -> Iterator[Pair]:
    import pyarrow
    import pyarrow.parquet

    saved = file.suffix.lower() == ".arrow"
    with open_bytes(file) as stream:
        try:
            for batch in (
                pyarrow.ipc.open_stream(stream) if saved else pyarrow.parquet.ParquetFile(stream).iter_batches()
            ):
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, OSError):
            raise InputError(f"{file} is cut short, damaged, or not {'Arrow' if saved else 'Parquet'}") from None
