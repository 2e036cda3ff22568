"""TSV and CSV tables as people and spreadsheets save them."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hf_s4.errors import InputError
from hf_s4.text.cells import Record, split_cells
from hf_s4.text.files import read_lines

_DELIMITERS = "\t,;|"
_HEAD_LINES = 200
_NUMBER = re.compile(r"[-+]?[\d.,]*")

Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    """The line on which a row starts, and its cells by column name."""

    line: int
    cells: dict[str, str]


def read_table(
    path: str | Path, columns: Columns, *, optional: Collection[str] = (), headerless: bool = False
) -> list[Row]:
    """The rows of a table. `columns` maps each name to its other accepted header spellings.

    Columns beyond those keep their own headers; an `optional` one that the file lacks is absent from the cells.
    With `headerless`, a file that has no header is read as holding `columns` in their order.
    """
    lines = read_lines(path)
    if lines and re.fullmatch(r'"?sep=."?\W*', lines[0]):
        lines[0] = ""
    if not any(line.strip(_DELIMITERS + " ") for line in lines):
        raise InputError(f"{path} is empty")
    required = [name for name in columns if name not in optional]
    heads = {mark: split_cells(lines[:_HEAD_LINES], mark, str(path), strict=False) for mark in _DELIMITERS}
    headers = [
        (-len(found), line, mark, cells, found)
        for mark, records in heads.items()
        for line, cells in records
        if (found := match_columns(cells, columns))
    ]
    _, header_line, delimiter, header, found = min(headers, key=lambda it: it[:2], default=(0, 0, "", [], {}))
    missing = [name for name in required if name not in found]
    if found and not missing:
        records = [record for record in split_cells(lines, delimiter, str(path)) if record[0] > header_line]
        names = [cell if cell not in columns else "" for cell in header]
        for name, at in found.items():
            names[at] = name
        return _rows([record for record in records if record[1] != header], names, required, path)
    half_a_header = found and len(header) > 1 and header_line == heads[delimiter][0][0] and _like_names(header)
    if not headerless or half_a_header:
        name = (missing or list(columns))[0]
        spellings = ", ".join(dict.fromkeys([name, *columns[name]]))
        seen = f"; line {header_line} has {', '.join(header)[:200]}" if found else ""
        raise InputError(f"{path} has no column for {name!r}: the header must name one of {spellings}{seen}")
    records = split_cells(lines, _guess_delimiter(heads, Path(path)), str(path))
    return _headerless_rows(records, list(columns), required, path)


def match_columns(header: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where each column stands in a header, whatever its case, spacing and punctuation. Earlier spellings win."""
    keys = [_key(cell) for cell in header]
    found: dict[str, int] = {}
    for name, spellings in columns.items():
        places = (keys.index(key) for key in map(_key, [name, *spellings]) if key in keys)
        if (at := next((at for at in places if at not in found.values()), None)) is not None:
            found[name] = at
    return found


def _key(spelling: str) -> str:
    return re.sub(r"[\W_]+", "", spelling).casefold() or spelling


def _like_names(cells: list[str]) -> bool:
    return all(len(cell.split()) <= 3 and not cell.endswith((".", "!", "?")) for cell in cells)


def _guess_delimiter(heads: dict[str, list[Record]], path: Path) -> str:
    """Tabs if the file has them; else the mark that gives most rows the same number of cells."""
    tabbed = sum(len(cells) > 1 for _, cells in heads["\t"])
    if (path.suffix.lower() != ".csv" and tabbed) or 2 * tabbed >= len(heads["\t"]):
        return "\t"

    def regularity(mark: str) -> int:
        return max(Counter(len(cells) for _, cells in heads[mark] if len(cells) > 1).values(), default=0)

    # Commas in prose can look regular by chance, so outside a .csv file they come last or not at all.
    return max(";,|" if path.suffix.lower() == ".csv" else "\t;|", key=regularity)


def _headerless_rows(records: list[Record], names: list[str], required: list[str], path: str | Path) -> list[Row]:
    start = next((at for at, (_, cells) in enumerate(records) if sum(map(bool, cells)) >= len(required)), None)
    if start is None:
        raise InputError(
            f"{path}, line {records[0][0] if records else 1}: expected {len(required)} columns "
            f"({', '.join(required)}), separated by tabs, or by commas in a .csv file"
        )
    for line, _ in records[:start]:
        logging.getLogger(__name__).warning("%s, line %d: skipped as a title", path, line)
    records = records[start:]
    # Spare columns of numbers (an index, a score) are left out; spare text would make the order a guess.
    places = list(range(len(records[0][1])))
    for at in reversed(range(len(places))):
        if len(places) > len(names) and all(_NUMBER.fullmatch("".join(cells[at : at + 1])) for _, cells in records):
            places.remove(at)
    if len(places) > len(names):
        raise InputError(
            f"{path}, line {records[0][0]}: {len(places)} columns and no known header: "
            f"add a first row that names {' and '.join(required)}"
        )
    by_place = dict(zip(places, names, strict=False))
    return _rows(records, [by_place.get(at, "") for at in range(len(records[0][1]))], required, path)


def _rows(records: list[Record], names: list[str], required: list[str], path: str | Path) -> list[Row]:
    needed = max((names.index(name) + 1 for name in required), default=0)
    rows = []
    for line, cells in records:
        if len(cells) < needed or any(cells[len(names) :]):
            raise InputError(f"{path}, line {line}: expected {len(names)} columns, found {len(cells)}")
        cells += [""] * (len(names) - len(cells))
        rows.append(Row(line, {name: cell for name, cell in zip(names, cells, strict=False) if name}))
    return rows
