from random import Random

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.metrics import f1_score

from hf_s4.quality import agreement, corruptions, load_estimator
from hf_s4.quality.corpus import read_corpus
from hf_s4.quality.detectors import make_examples, train_detectors
from hf_s4.quality.forest import train_forest
from hf_s4.quality.labels import CRITERIA, LabelledPairs, read_qats
from hf_s4.quality.ngrams import train_ngrams
from hf_s4.quality.tokens import tokenize

SOURCE = "In 1932, the city of Lima built a new bridge (the Puente), which was widely used until the river flooded."
OTHER = "Later, Maria Lopez bought 12 old houses near the small harbour in Chile, where she painted every door."


def test_tokens():
    assert " ".join(tokenize("Dr. Okoye didn’t pay “$4.50” in the U.S. He left.")) == (
        "Dr. Okoye did n't pay $ 4.50 in the U.S. . He left ."
    )


def test_ngram_probabilities_are_the_discounted_counts_and_sum_to_one():
    model = train_ngrams(np.array([9, 1, 2, 1, 2, 1, 3, 9], np.uint64), (1, 1))
    after_one = [np.exp(model.log_probabilities(np.array([1, word], np.uint64), 2)[0][1]) for word in (2, 3, 1, 9)]
    assert after_one[0] == pytest.approx((2 - 0.75) / 3 + 0.5 * 2 / 8, abs=2e-3)
    assert sum(after_one) == pytest.approx(1, abs=2e-3)


def test_the_forest_predicts_as_scikit_learn_does():
    inputs = np.random.default_rng(0).normal(size=(40, 7)).astype(np.float32)
    targets = inputs[:, 0] * inputs[:, 3]
    model = ExtraTreesRegressor(min_samples_leaf=3, max_features=0.3, random_state=0).fit(inputs, targets)
    forest = train_forest(inputs, targets)
    assert [forest.predict(row) for row in -inputs] == pytest.approx(model.predict(-inputs), abs=1e-5)


def test_the_tagger():
    reading = load_estimator().inspector.fluency.read("The old farmers grew potatoes in Peru.")
    assert reading.tags == ["DT", "JJ", "NNS", "VBD", "NNS", "IN", "NNP", "."]


@pytest.mark.parametrize("edit", corruptions.SOUND + corruptions.BREAKING + corruptions.FALSIFYING)
def test_every_edit_changes_a_sentence_and_keeps_its_stop(edit):
    source, other = map(load_estimator().inspector.fluency.read, (SOURCE, OTHER))
    edited = [
        edit(corruptions.Editor(text, [source, other], Random(seed))) for text in (source, other) for seed in range(5)
    ]
    changed = [tokens for tokens in edited if tokens not in (None, source.tokens, other.tokens)]
    assert changed
    assert all(tokens[-1] == "." for tokens in changed)


def test_examples_are_seeded():
    fluency, pairs = load_estimator().inspector.fluency, [(SOURCE, SOURCE), (OTHER, OTHER)]
    first, second = ([(it.output.tokens, it.kind) for it in make_examples(pairs, fluency)] for _ in range(2))
    assert first == second
    assert [kind == "sound" for _, kind in first[:5]] == [True, True, False, False, False]


def test_each_detector_learns_its_own_damage_from_unscaled_features():
    kinds = np.array(["sound", "fragment", "wrong_word"] * 150)
    features = 50 + 10.0 * np.column_stack([kinds == "fragment", kinds == "wrong_word"])
    broken, falsified = train_detectors(features, kinds, np.zeros(450, bool))
    assert (broken.logits(features[:3])[:, 0] > 0).tolist() == [False, True, False]
    assert (falsified.logits(features[[0, 2]])[:, 0] > 0).tolist() == [False, True]


def test_the_corpus_leaves_out_excluded_sentences_and_its_own_pairs(tmp_path):
    rows = [(SOURCE, "In 1932, the city of Lima built a new bridge."), (OTHER, "Maria Lopez bought 12 old houses.")]
    (tmp_path / "pairs.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in rows))
    (tmp_path / "more.txt").write_text(f"Owls hunt mice at night. {OTHER} {SOURCE}\n")
    corpus = read_corpus([tmp_path / "pairs.tsv"], [tmp_path], [OTHER.lower()], 10)
    assert corpus.pairs == rows[:1]
    assert tokenize("Owls hunt mice at night.") in corpus.sentences
    assert tokenize(SOURCE) not in corpus.sentences
    assert tokenize(OTHER) not in corpus.sentences


def test_measures():
    true, predicted = np.array([0, 1, 2, 2, 2]), np.array([2, 1, 2, 1, 2])
    assert (agreement.accuracy(true, predicted), agreement.error(true, predicted)) == (60, 30)
    assert agreement.weighted_f(true, predicted) == pytest.approx(100 * f1_score(true, predicted, average="weighted"))


def test_folds_never_part_a_source():
    groups = agreement.source_groups([f"Source {n}{end}" for n in range(11) for end in (".", " .")])
    folds = agreement.grouped_folds(groups)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(22))
    assert all(set(groups[train]).isdisjoint(groups[held]) for train, held in folds)
    assert len(set(groups)) == 11


def test_the_majority_class_scores_as_on_the_poster(shared_data):
    true = read_qats(shared_data / "qats", "test").grades["overall"]
    measures = (agreement.accuracy, agreement.error, agreement.weighted_f)
    assert [round(measure(true, np.ones(len(true))), 1) for measure in measures] == [43.7, 28.2, 26.5]


def test_the_poster_tables_on_a_separable_set(monkeypatch):
    from hf_s4.quality import classifiers, poster

    monkeypatch.setattr(poster, "interval", lambda *arguments: agreement.interval(*arguments, resamples=3))
    monkeypatch.setitem(
        classifiers._CLASSIFIERS, "Random forest", (classifiers.RandomForestClassifier(3, random_state=0), {})
    )
    monkeypatch.setattr(classifiers, "grouped_folds", lambda groups: agreement.grouped_folds(groups, 2))
    sources = [f"The {animal} sleeps in the barn." for animal in ("cat", "dog", "hen", "owl") for _ in range(3)]
    outputs = [source if at % 3 else "Prices rose." for at, source in enumerate(sources)]
    pairs = LabelledPairs(sources, outputs, dict.fromkeys(CRITERIA, np.array([0.0, 2, 2] * 4)))
    *scores, ablation, correlations = poster.poster_tables(pairs, pairs)
    assert len(scores) == 4
    assert "| Majority class | 66.7 (67–67) | 33.3 (33–33) |" in scores[3]
    assert "| SVM | 100.0 (100–100) | 0.0 (0–0) | 100.0 (100–100) | 57.9 / 23.4 / 57.7 |" in scores[3]
    assert "| HAS | 100.0 (76.2) |" in ablation
    assert "| BLEU | -1.000 (-0.765) | 1.000 (0.245) |" in correlations
