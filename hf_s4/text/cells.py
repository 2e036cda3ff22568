"""Cutting the lines of a table into cells."""

import csv
import re
from collections.abc import Sequence

from hf_s4.errors import InputError
from hf_s4.text.files import MAX_LINE_CHARACTERS

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells

_QUOTED_CELL = re.compile(r'(?:^|(?<=\t))"((?:[^"]++|"")*+)"(?=\t|$)', re.MULTILINE)


def split_cells(lines: Sequence[str], delimiter: str, name: str, *, strict: bool = True) -> list[Record]:
    """The rows that hold anything, with white space around cells removed."""
    if delimiter == "\t" and not _spreadsheet_quoted(lines):
        records = [(number, line.split("\t")) for number, line in enumerate(lines, 1)]
    else:
        records = _parse_quoted(lines, delimiter, name, strict)
    stripped = ((number, [cell.strip() for cell in cells]) for number, cells in records)
    return [(number, cells) for number, cells in stripped if any(cells)]


def _parse_quoted(lines: Sequence[str], delimiter: str, name: str, strict: bool) -> list[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))
    padding = re.compile(rf'(?<=[^"{delimiter} ]") +$')
    tidy = (padding.sub("", line) + "\n" if line.endswith(" ") else line + "\n" for line in lines)
    reader = csv.reader(tidy, delimiter=delimiter, strict=strict, skipinitialspace=True)
    records, start = [], 1
    try:
        for cells in reader:
            records.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{name}, line {start}: a cell opens with a quotation mark and does not end with one. "
            'Put the whole cell in quotes and double those inside it (""), or separate the columns with tabs'
        ) from None
    return records


def _spreadsheet_quoted(lines: Sequence[str]) -> bool:
    """Whether the quotation marks of a TSV are a spreadsheet's wrapping, rather than part of the sentences."""
    text = "\n".join(lines)
    if '"' not in text:
        return False
    quoted, bare = _QUOTED_CELL.findall(text), _QUOTED_CELL.sub("", text)
    if '"' in bare:
        return False  # a spreadsheet wraps every cell that holds a quotation mark
    if any('""' in cell for cell in quoted):
        return True
    if any("\t" in cell or "\n" in cell for cell in quoted):
        # A quotation that opens in one sentence and closes in a later one leaves every line a full row.
        widths = [line.count("\t") for line in lines if line.strip()]
        rows = [line.count("\t") for line in _QUOTED_CELL.sub("x", text).split("\n") if line.strip()]
        return len(set(widths[rows.index(max(rows)) :])) > 1 and len(set(rows[rows.index(max(rows)) :])) == 1
    if len(quoted) < 3:
        return False
    # Some programs wrap all text, and Excel wraps exactly the cells that hold a comma.
    return not re.search(r"[^\W\d]", bare) or ("," not in bare and all("," in cell for cell in quoted))
