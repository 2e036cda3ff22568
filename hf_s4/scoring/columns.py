"""How scores are laid out for reading, in the terminal and in the report alike."""

from typing import NamedTuple

from hf_s4.scoring.comparison import MIN_LINES_FOR_TEST, Comparison, Row

SIGNIFICANCE = 0.05


class Column(NamedTuple):
    key: str
    label: str
    digits: int
    meaning: str


class Cell(NamedTuple):
    value: str
    margin: str  # half the width of the interval
    differs: bool  # from the first system, by the paired test
    detail: str


class Table(NamedTuple):
    title: str
    columns: tuple[Column, ...]
    rows: dict[str, list[Cell]]


_GROUPS = {
    "Against the references": (
        Column("sari", "SARI", 2, "Mean of the next three: does it edit the source as the references do?"),
        Column("sari_add", "Add", 2, "F1 of the n-grams added"),
        Column("sari_keep", "Keep", 2, "F1 of the n-grams kept"),
        Column("sari_delete", "Delete", 2, "F1 of the n-grams deleted"),
        *(Column(f"bleu_{n}", f"B-{n}", 2, f"BLEU-{n}: precision of n-grams up to length {n}") for n in (1, 2, 3)),
        Column("bleu", "BLEU", 2, "BLEU-4, the usual BLEU"),
        Column("rouge_l", "ROUGE-L", 2, "Longest common subsequence with the best reference"),
    ),
    "Readability and change": (
        Column("flesch", "Flesch", 2, "Reading ease: higher is easier, and 60 to 70 is plain English"),
        Column("grade_level", "Grade", 2, "Flesch-Kincaid US school grade: lower is easier"),
        Column("words_per_sentence", "Words", 2, "Words per sentence"),
        Column("edit_distance", "Edits", 2, "Words inserted, deleted or replaced, per line"),
        Column("copies", "Copies%", 1, "Share of lines with no word changed"),
        Column("length_ratio", "Length", 2, "Characters written for each character of the source"),
        Column("has", "HAS", 3, "Mean cosine over the best one-to-one links to the source's words"),
        Column("aas", "AAS", 3, "Mean cosine over all pairs of a source word and an output word"),
    ),
}


def tables(comparison: Comparison) -> list[Table]:
    """The groups of columns that at least one row has scores for."""
    found = []
    for title, columns in _GROUPS.items():
        rows = {name: row for name, row in comparison.rows.items() if columns[0].key in row.scores}
        if rows:
            found.append(Table(title, columns, {name: [_cell(row, c) for c in columns] for name, row in rows.items()}))
    return found


def _cell(row: Row, column: Column) -> Cell:
    form, margin, detail = f".{column.digits}f", "", ""
    if column.key in row.intervals:
        low, high = row.intervals[column.key]
        margin, detail = f"±{(high - low) / 2:{form}}", f"95% interval {low:{form}} to {high:{form}}"
    p_value = row.p_values.get(column.key)
    if p_value is not None:
        detail += f"; p = {p_value:.3f}"
    return Cell(f"{row.scores[column.key]:{form}}", margin, p_value is not None and p_value < SIGNIFICANCE, detail)


def notes(comparison: Comparison) -> list[str]:
    """What a reader needs to know beside the tables."""
    found = []
    if comparison.resamples:
        found.append(f"± is half the 95% interval over {comparison.resamples:,} resamples of the lines.")
        if comparison.lines < MIN_LINES_FOR_TEST:
            found.append(f"With fewer than {MIN_LINES_FOR_TEST} lines the intervals mean little, and no test is made.")
        else:
            found.append(f"* differs from {next(iter(comparison.rows))} (paired bootstrap, p < {SIGNIFICANCE}).")
    for name, row in comparison.rows.items():
        if row.empty:
            found.append(f"{name}: no words in {row.empty:,} of {comparison.lines:,} lines, scored as empty.")
        if row.no_vectors:
            found.append(
                f"{name}: in {row.no_vectors:,} of {comparison.lines:,} pairs a side has no word with a vector; "
                "HAS and AAS count these as 0."
            )
    return found
