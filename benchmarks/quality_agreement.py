"""How well the bundled quality estimator agrees with people on QATS test and Simplicity-DA, and how fast it is."""

import time
from pathlib import Path

import numpy as np
import typer

from hf_s4.quality import load_estimator
from hf_s4.quality.agreement import accuracy, interval, pearson, source_groups
from hf_s4.quality.labels import CRITERIA, LABELS, read_qats
from hf_s4.text.tables import read_table

BEST_PUBLISHED = (0.482, 0.588, 0.487, 0.423)


def correlation(true: np.ndarray, scores: list[float], sources: list[str]) -> str:
    low, high = interval(pearson, true, np.array(scores), source_groups(sources))
    return f"Pearson {pearson(true, np.array(scores)):.3f} ({low:.2f} to {high:.2f})"


def main(qats: Path, simplicity_da: Path) -> None:
    estimator, test = load_estimator(), read_qats(qats, "test")
    estimates = estimator.estimate(test.sources, test.predictions)
    for criterion, best in zip(CRITERIA, BEST_PUBLISHED, strict=True):
        true, ratings = test.grades[criterion], [estimate.ratings[criterion] for estimate in estimates]
        right = accuracy(true, np.array([LABELS.index(rating.label) for rating in ratings]))
        agreement = correlation(true, [rating.score for rating in ratings], test.sources)
        print(f"QATS test, {criterion}: {agreement}, best published {best}; accuracy {right:.1f}")

    rows = [row.cells for row in read_table(simplicity_da, {"orig_sent": (), "simp_sent": ()})]
    sources, started = [row["orig_sent"] for row in rows], time.process_time()
    estimates = estimator.estimate(sources, [row["simp_sent"] for row in rows])
    speed = len(rows) / (time.process_time() - started)
    for criterion, aspect in (("overall", "simplicity"), ("grammaticality", "fluency"), ("meaning", "meaning")):
        true = np.array([float(row[f"{aspect}_zscore"]) for row in rows])
        scores = [estimate.ratings[criterion].score for estimate in estimates]
        print(f"Simplicity-DA, {criterion} against its {aspect} z-score: {correlation(true, scores, sources)}")
    print(f"{speed:,.0f} pairs a second on one core")


if __name__ == "__main__":
    typer.run(main)
