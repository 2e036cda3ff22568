"""Rebuilds the tables of Kajiwara and Fujita's poster beside the published ones: `python -m hf_s4.quality.poster`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hf_s4.errors import InputError
from hf_s4.quality.agreement import accuracy, error, interval, pearson, source_groups, weighted_f
from hf_s4.quality.classifiers import MT_BASELINE, SEMANTIC, Columns, choose, fit_predict, poster_features, scaled
from hf_s4.quality.labels import CRITERIA, LabelledPairs, read_qats
from hf_s4.scoring.lexicon import Lexicon, ParaphraseSource, Vectors
from hf_s4.text.words import words

_BOTH = SEMANTIC + MT_BASELINE
# Each system: its classifier, its features, and the published accuracy, error and F on each criterion.
_SYSTEMS = {
    "Majority class": ("", (), "76.2 18.3 65.9, 57.9 29.0 42.5, 55.6 29.4 39.7, 43.7 28.2 26.5"),
    "SVM, MT baseline alone": ("SVM", MT_BASELINE, "76.2 18.3 65.9, 66.7 20.2 62.7, 50.8 26.2 48.3, 38.1 41.7 37.5"),
    "SVM": ("SVM", SEMANTIC, "76.2 18.3 65.9, 65.1 22.2 58.3, 57.1 27.8 43.9, 57.9 23.4 57.7"),
    "SVM + MT": ("SVM", _BOTH, "76.2 18.3 65.9, 66.7 21.0 63.7, 57.1 27.0 46.9, 47.6 29.0 46.8"),
    "MLP": ("MLP", SEMANTIC, "68.3 24.6 66.9, 59.5 25.4 56.4, 59.5 23.4 58.2, 52.4 25.8 51.9"),
    "MLP + MT": ("MLP", _BOTH, "63.5 26.6 63.8, 64.3 21.4 62.7, 52.4 26.2 53.2, 46.0 31.8 45.5"),
    "Random forest": ("Random forest", SEMANTIC, "76.2 18.3 65.9, 66.7 23.0 63.2, 63.5 21.8 59.8, 51.6 26.6 48.3"),
    "Random forest + MT": ("Random forest", _BOTH, "76.2 18.3 65.9, 61.9 24.6 57.6, 62.7 22.6 56.1, 46.0 29.0 43.6"),
}
_ABLATION = {
    "nothing": (76.2, 65.1, 57.1, 57.9),
    "AES": (76.2, 65.1, 57.1, 57.1),
    "MAS (Orig, Simp)": (76.2, 57.9, 55.6, 56.4),
    "MAS (Simp, Orig)": (76.2, 64.3, 57.1, 54.8),
    "PAS": (76.2, 57.9, 55.6, 53.2),
    "DWE": (76.2, 57.9, 55.6, 51.6),
    "WMD": (76.2, 57.9, 55.6, 46.8),
    "AAS": (76.2, 57.9, 55.6, 45.2),
    "HAS": (76.2, 57.9, 55.6, 35.7),
}
_CORRELATIONS = {
    "BLEU": (-0.765, 0.245),
    "METEOR": (-0.617, 0.257),
    "WMD": (0.788, -0.215),
    "AAS": (-0.335, 0.318),
    "HAS": (0.061, -0.050),
}


def poster_tables(
    train: LabelledPairs, test: LabelledPairs, vectors: Vectors = None, paraphrases: ParaphraseSource = None
) -> Iterator[str]:
    """The tables in Markdown, one at a time."""
    known, unseen = scaled(*(poster_features(it.sources, it.predictions, vectors, paraphrases) for it in (train, test)))
    train_groups, test_groups = source_groups(train.sources), source_groups(test.sources)

    @cache
    def chosen(kind: str, features: tuple[str, ...], criterion: str) -> object:
        return choose(kind, features, known, train.grades[criterion], train_groups)

    def predict(kind: str, features: tuple[str, ...], criterion: str, without: str = "") -> np.ndarray:
        grades = train.grades[criterion]
        if not kind:
            return np.full(len(test.sources), np.bincount(grades.astype(int)).argmax())
        kept = [name for name in features if name != without]
        return fit_predict(chosen(kind, features, criterion), kept, known, grades, unseen)

    for place, criterion in enumerate(CRITERIA):
        true, rows = test.grades[criterion], []
        for name, (kind, features, published) in _SYSTEMS.items():
            predicted, cells = predict(kind, features, criterion), [name]
            for measure in (accuracy, error, weighted_f):
                low, high = interval(measure, true, predicted, test_groups)
                cells.append(f"{measure(true, predicted):.1f} ({low:.0f}–{high:.0f})")
            rows.append([*cells, published.split(", ")[place].replace(" ", " / ")])
        yield _table(criterion.capitalize(), ["System", "Accuracy", "Error", "Weighted F", "Published"], rows)

    rows = []
    for dropped, figures in _ABLATION.items():
        ours = (accuracy(test.grades[name], predict("SVM", SEMANTIC, name, dropped)) for name in CRITERIA)
        rows.append([dropped, *(f"{own:.1f} ({theirs})" for own, theirs in zip(ours, figures, strict=True))])
    yield _table("Ablation: the SVM's accuracy (published)", ["Left out", *map(str.capitalize, CRITERIA)], rows)
    yield _correlations(train, known)


def _correlations(pairs: LabelledPairs, columns: Columns) -> str:
    gaps = np.array([abs(len(words(x)) - len(words(y))) for x, y in zip(pairs.sources, pairs.predictions, strict=True)])
    rows = []
    for name, published in _CORRELATIONS.items():
        ours = pearson(gaps, columns[name]), pearson(pairs.grades["overall"], columns[name])
        rows.append([name, *(f"{own:.3f} ({theirs:.3f})" for own, theirs in zip(ours, published, strict=True))])
    return _table(
        "Correlation on the training set (published)", ["Feature", "Length difference", "Overall label"], rows
    )


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ("| " + " | ".join(cells) + " |\n" for cells in (header, ["---"] * len(header), *rows))
    return f"### {title}\n\n{''.join(lines)}"


def main(
    qats: Annotated[Path, typer.Argument(help="The folder with the QATS 2016 training, test and test label files.")],
    vectors: Annotated[Path | None, typer.Option(help="Word vectors to use instead of the bundled ones.")] = None,
    paraphrases: Annotated[Path | None, typer.Option(help="A PPDB file, for PAS.")] = None,
) -> None:
    """Print the poster's tables, with 95% intervals, beside the published figures."""
    try:
        train, test = read_qats(qats, "train"), read_qats(qats, "test")
        lexicon = Lexicon(vectors, paraphrases)
        for table in poster_tables(train, test, lexicon.table, lexicon.paraphrases):
            print(table, flush=True)
    except InputError as problem:
        print(problem, file=sys.stderr)
        raise typer.Exit(2) from None


if __name__ == "__main__":
    typer.run(main)
