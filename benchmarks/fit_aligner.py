"""Fit the aligner's weights, and report link F1 by cross-validation over articles.

python benchmarks/fit_aligner.py WIKI_MANUAL_DEV.jsonl [--folds 5] [--method semantic] [--write]
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from gold_links import DATA, Gold, disturbed, link_f1, pairs_of, read_gold
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from hf_s4.alignment.features import Features, merge_features, source_features
from hf_s4.alignment.flexible import WEIGHTS_FILE, Weights, compare, link_probabilities, source_probabilities
from hf_s4.alignment.grouping import group
from hf_s4.alignment.methods import METHODS
from hf_s4.alignment.order import follow
from hf_s4.alignment.similarity import Comparison

# Where the search starts, and is drawn back to: an in-order style and a loose one.
MOVES = np.log([[0.005, 0.015, 0.23, 0.54, 0.14, 0.04, 0.015, 0.015], [0.01, 0.02, 0.12, 0.3, 0.08, 0.04, 0.02, 0.5]])
SHRINK, SHRINK_STYLES, SHRINK_MOVES = 0.02, 0.3, 2.0


class Example(NamedTuple):
    part: str
    fold: int
    weight: float
    gold: Gold
    pair: Comparison
    known: np.ndarray


def variations(wiki: list[Gold], reworded: list[Gold]) -> Iterator[tuple[str, int, float, Gold]]:
    """The articles, and variations that teach what they lack: (part, the article's number, weight, article)."""
    chance = random.Random(0)
    for part, articles in (("wiki-manual", wiki), ("reworded", reworded)):
        for number, article in enumerate(articles):
            yield part, number, 1, article
            other = articles[(number + 10) % len(articles)]  # in the same fold, bar the last few, and the same genre
            yield "unrelated", number, 0.15, Gold(article.name, article.complex[:15], other.simple[:15], set())
            i, j = chance.choice(sorted(article.links))
            for size in (1, 3):
                hard, easy = range(len(article.complex))[i : i + size], range(len(article.simple))[j : j + size]
                yield "short", number, 0.2, article.only(hard, easy)
            yield "unrelated", number, 0.15, Gold(article.name, [article.complex[i]], other.simple[-1:], set())
    for number, article in enumerate(reworded):
        for how in ("additions", "omissions", "moved"):
            yield how, number, 0.33, disturbed(article, how)


def stacked(features: Features, shape: tuple[int, int]) -> tuple[list[str], np.ndarray]:
    names, values = zip(*features, strict=True)
    return list(names), np.array([np.broadcast_to(value, shape) for value in values], dtype=float)


def fit_sources(examples: Sequence[Example]) -> Weights:
    """Maximum likelihood of the known links, with the style hidden."""
    names = stacked(source_features(examples[0].pair), examples[0].pair.shape)[0]
    raw = [stacked(source_features(example.pair), example.pair.shape)[1] for example in examples]
    # The features overlap, so the search runs in a basis where they do not, measured on the plausible links.
    plausible = []
    for values, example in zip(raw, examples, strict=True):
        echoed = example.pair.measures["simple_words_echoed"]
        plausible.append(values[1:, example.known | (echoed >= np.sort(echoed, axis=1)[:, -2:][:, :1])])
    sample = np.concatenate(plausible, axis=1)
    spreads, axes = np.linalg.eigh(np.cov(sample))
    basis = np.eye(len(names)) / 2
    basis[1:, 1:] = (axes / np.sqrt(spreads + 2e-4)).T / 4
    basis[1:, 0] = -basis[1:, 1:] @ sample.mean(axis=1)

    def unpack(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        shared, own, moves = np.split(flat, [len(names), flat.size - MOVES.size])
        return 4 * shared, 4 * own.reshape(len(MOVES), -1), moves.reshape(MOVES.shape)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        shared, own, moves = unpack(flat)
        weights = (shared + own) @ basis
        total = SHRINK * (shared**2).sum() + SHRINK_STYLES * (own**2).sum() + SHRINK_MOVES * (moves**2).sum()
        slope, move_slope = np.zeros_like(own), 2 * SHRINK_MOVES * moves
        for values, example in zip(raw, examples, strict=True):
            cells = values.reshape(len(names), -1)
            scores = (weights @ cells).reshape(-1, *example.pair.shape)
            free, bound = follow(scores, MOVES + moves), follow(scores, MOVES + moves, example.known)
            total += example.weight * (free.log_total - bound.log_total)
            slope += example.weight * (free.links - bound.links).reshape(len(MOVES), -1) @ cells.T
            move_slope += example.weight * (free.moves - bound.moves)
        slope = slope @ basis.T
        slopes = 4 * (slope.sum(axis=0) + 2 * SHRINK * shared), 4 * (slope + 2 * SHRINK_STYLES * own), move_slope
        return total, np.concatenate([part.ravel() for part in slopes])

    start = np.zeros(len(names) * (1 + len(MOVES)) + MOVES.size)
    shared, own, moves = unpack(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x)
    source = dict(zip(names, ((shared + own) @ basis).T.round(3).tolist(), strict=True))
    return {"source": source, "moves": (MOVES + moves).round(3).tolist()}


def fit(examples: Sequence[Example]) -> Weights:
    weights = fit_sources(examples)
    rows, labels, counts = [], [], []
    for example in examples:
        sources = source_probabilities(example.pair, weights)
        names, values = stacked(merge_features(example.pair, sources), example.pair.shape)
        best = sources.max(axis=1, keepdims=True)
        second = (best > 0.4) & (sources < best)
        rows.append(values[1:, second].T)
        labels.append(example.known[second])
        counts.append(np.full(second.sum(), example.weight))
    model = LogisticRegression(C=100, solver="newton-cholesky")
    model.fit(np.concatenate(rows), np.concatenate(labels), np.concatenate(counts))
    merge = np.concatenate([model.intercept_, model.coef_[0]]).round(3).tolist()
    return {**weights, "merge": dict(zip(names, merge, strict=True))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wiki_manual")
    parser.add_argument("--method", default="flexible", choices=["flexible", "semantic"])
    parser.add_argument("--folds", type=int, default=5, help="0 skips the cross-validation")
    parser.add_argument("--write", action="store_true", help="fit on everything, and replace the package's weights")
    options = parser.parse_args()

    examples = []
    articles = read_gold(options.wiki_manual), read_gold(DATA / "reworded-tuning.jsonl")
    for part, number, weight, gold in variations(*articles):
        known = np.zeros((len(gold.simple), len(gold.complex)), bool)
        for i, j in gold.links:
            known[j, i] = True
        pair = compare(gold.complex, gold.simple, options.method)
        examples.append(Example(part, number % max(options.folds, 1), weight, gold, pair, known))

    if options.folds:
        fitted = [fit([example for example in examples if example.fold != fold]) for fold in range(options.folds)]
        print(f"Link F1 (precision/recall), {options.folds}-fold cross-validation, {options.method} method")
        for part in dict.fromkeys(example.part for example in examples):
            chosen = [example for example in examples if example.part == part]
            chances = (link_probabilities(example.pair, fitted[example.fold]) for example in chosen)
            found = [pairs_of(group(chance, METHODS[options.method][0])) for chance in chances]
            golds = [example.gold for example in chosen]
            false = f"{sum(map(len, found))} links among {sum(len(gold.simple) for gold in golds)} simple sentences"
            print(f"  {part:<12} {false if part == 'unrelated' else link_f1(golds, found)}")
    if options.write:
        stored = json.loads(WEIGHTS_FILE.read_bytes()) | {options.method: fit(examples)}
        WEIGHTS_FILE.write_text(json.dumps(stored, indent=1) + "\n")


if __name__ == "__main__":
    main()
