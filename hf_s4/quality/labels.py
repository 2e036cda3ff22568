"""The four criteria, and tables of pairs that people have labelled on them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hf_s4.errors import InputError
from hf_s4.scoring.checks import check_counts, check_text
from hf_s4.text.tables import Row, read_table

CRITERIA = ("grammaticality", "meaning", "simplicity", "overall")
LABELS = ("bad", "ok", "good")

_TEXTS = {
    "source": ("original", "complex", "sources", "input", "src"),
    "prediction": ("simplified", "simplification", "simple", "predictions", "output", "hypothesis"),
}
_CRITERIA = {
    "grammaticality": ("G", "grammar", "fluency"),
    "meaning": ("M", "meaning preservation", "adequacy"),
    "simplicity": ("S",),
    "overall": ("O", "overall quality", "quality", "label"),
}


@dataclass(frozen=True)
class LabelledPairs:
    """For each criterion that was rated, a grade a pair: 0, 1 or 2 for bad, ok or good, and NaN for none."""

    sources: list[str]
    predictions: list[str]
    grades: dict[str, np.ndarray]


def read_labelled(path: str | Path, labels: str | Path | None = None) -> LabelledPairs:
    """Read a TSV or CSV table with a header. `labels` is a second table, row for row, if the labels are kept apart."""
    rows = read_table(path, _TEXTS | _CRITERIA, optional=_CRITERIA)
    rated = rows if labels is None else read_table(labels, _CRITERIA, optional=_CRITERIA)
    check_counts({str(path): len(rows), str(labels or path): len(rated)})
    sources, predictions = ([check_text(row.cells[name], str(path), row.line) for row in rows] for name in _TEXTS)
    grades = {
        criterion: np.array([_grade(row, criterion, labels or path) for row in rated])
        for criterion in CRITERIA
        if any(row.cells.get(criterion, "").strip() for row in rated)
    }
    if not grades:
        raise InputError(f"{labels or path} has no labels: add a column named {', '.join(CRITERIA[:-1])} or overall")
    return LabelledPairs(sources, predictions, grades)


def _grade(row: Row, criterion: str, path: str | Path) -> float:
    label = row.cells[criterion].strip().lower().replace("okay", "ok")
    if label and label not in LABELS:
        raise InputError(
            f"{path}, line {row.line}: unknown {criterion} label {row.cells[criterion][:40]!r}; "
            "use good, ok or bad, or leave the cell empty"
        )
    return LABELS.index(label) if label else np.nan


def read_qats(folder: Path, split: str) -> LabelledPairs:
    """The "train" or "test" set of the QATS 2016 shared task, from its files as published."""
    labels = folder / "test.o+g+m+s.human-labels" if split == "test" else None
    return read_labelled(folder / f"{split}.shared-task.tsv", labels)
