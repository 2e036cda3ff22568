import numpy as np
import pytest

from hf_s4 import InputError, scoring
from hf_s4.scoring.bootstrap import Bootstrap, paired_p_value

SOURCES = [f"Go north and then veer far east for {n} miles." for n in range(30)]
REFERENCES = [[f"Go north. Then go east for {n} miles.", "Go north and east."][: 1 + n % 2] for n in range(30)]
GOOD = [f"Go north. Then go east for {n} miles." if n % 5 else "Go north." for n in range(30)]
POOR = ["Go south." if n % 3 else "" for n in range(30)]


@pytest.fixture(scope="module")
def comparison(compass):
    return scoring.compare(SOURCES, {"good": GOOD, "twin": GOOD, "poor": POOR}, REFERENCES, vectors=compass)


def test_a_row_holds_what_the_plain_functions_give(comparison, compass):
    assert list(comparison.rows) == ["good", "twin", "poor", "unchanged input", "references"]
    for name, predictions in (("poor", POOR), ("good", GOOD), ("unchanged input", SOURCES)):
        results = [
            scoring.sari(SOURCES, predictions, REFERENCES),
            scoring.bleu(predictions, REFERENCES),
            scoring.rouge_l(predictions, REFERENCES),
            scoring.flesch(predictions),
            scoring.edit_distance(SOURCES, predictions),
        ]
        for metric in ("has", "aas", "aes", "mas", "wmd", "dwe", "pas"):
            results.append(getattr(scoring, metric)(SOURCES, predictions, vectors=compass))
        expected = {key: value for result in results for key, value in result.to_dict().items()}
        found = comparison.rows[name].scores
        assert found.keys() - expected.keys() == {"copies", "length_ratio"}
        for key in found.keys() & expected.keys():
            assert found[key] == pytest.approx(expected[key]), key
    assert (comparison.rows["poor"].empty, comparison.rows["poor"].no_vectors) == (10, 10)


def test_a_sentences_references_share_its_weight(compass):
    row = scoring.compare(["a b c", "a"], {"s": ["a", "a"]}, [["a b", "c"], ["a"]], vectors=compass).rows["references"]
    assert row.scores["edit_distance"] == ((1 + 2) / 2 + 0) / 2
    assert "sari" not in row.scores


def test_the_paired_test(comparison):
    assert comparison.rows["good"].p_values == {}
    assert set(comparison.rows["twin"].p_values.values()) == {1}
    assert comparison.rows["poor"].p_values["sari"] < 0.01


def test_the_paired_test_keeps_its_level_on_equal_systems():
    weights = Bootstrap(100, 500, seed=0).weights(100)
    systems = np.random.default_rng(1).normal(size=(400, 2, 100))
    false_alarms = np.mean([paired_p_value(weights @ first, weights @ second) < 0.05 for first, second in systems])
    assert 0.02 < false_alarms < 0.09


def test_an_interval_has_the_width_of_the_standard_error(comparison):
    edits = scoring.edit_distance(SOURCES, GOOD)
    low, high = comparison.rows["good"].intervals["edit_distance"]
    assert low < edits.score < high
    assert high - low == pytest.approx(2 * 1.96 * np.std(edits.scores) / 30**0.5, rel=0.15)


def test_draws_dealt_in_batches_are_multinomial():
    bootstrap = Bootstrap(10, 4000, seed=3)
    corpus, *draws = np.hstack([bootstrap.weights(size) for size in (3, 5, 2)])
    assert corpus.tolist() == [1] * 10
    assert set(np.sum(draws, axis=1)) == {10}
    assert np.cov(np.transpose(draws)) == pytest.approx(np.eye(10) - 0.1, abs=0.08)


def test_seeds_and_batches(comparison, compass, monkeypatch):
    def row(**options):
        return scoring.compare(SOURCES, {"good": GOOD}, REFERENCES, vectors=compass, **options).rows["good"]

    assert row() == comparison.rows["good"]
    assert row(seed=1).intervals != row().intervals
    monkeypatch.setattr("hf_s4.scoring.comparison.BATCH", 7)
    assert row(resamples=0).scores == pytest.approx(comparison.rows["good"].scores)


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        ({}, "at least one"),
        ({"short": GOOD[:2]}, "30 in sources but 2 in system 'short'"),
        ({"references": GOOD}, "names"),
    ],
)
def test_bad_systems(systems, message):
    with pytest.raises(InputError, match=message):
        scoring.compare(SOURCES, systems)
