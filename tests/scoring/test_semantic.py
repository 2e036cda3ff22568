"""The seven alignment features, paraphrase files and METEOR."""

import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.features import plain_features
from hf_s4 import InputError, scoring
from hf_s4.vectors import VectorTable

LETTERS = "abcdefghijkl"
RANDOM = VectorTable.from_vectors(list(LETTERS), np.random.default_rng(0).normal(size=(len(LETTERS), 5)))
TEXT = st.lists(st.sampled_from(LETTERS), min_size=1, max_size=14)


@given(TEXT, TEXT)
def test_features_equal_their_definitions(x, y):
    found = scoring.pair_features([" ".join(x)], [" ".join(y)], vectors=RANDOM)
    vectors = [RANDOM.vectors([RANDOM.index[word] for word in side]) for side in (x, y)]
    for name, expected in plain_features(*vectors).items():
        assert getattr(found, name)[0] == pytest.approx(expected, abs=1e-5), name


@pytest.mark.parametrize(("n", "m"), [(40, 40), (60, 20), (1, 30), (37, 53)])
def test_transport_of_long_texts_with_many_ties(n, m):
    grid = np.random.default_rng(n).integers(1, 4, size=(n + m, 3)).astype(np.int8)
    table = VectorTable([f"w{row}" for row in range(n + m)], grid, np.ones(n + m, np.float32))
    found = scoring.wmd([" ".join(table.words[:n])], [" ".join(table.words[n:])], vectors=table)
    assert found.score == pytest.approx(plain_features(grid[:n], grid[n:])["wmd"], abs=1e-5)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("aes", 7 / (5 * 2**0.5)),
        ("aas", 0.7),
        ("mas", (0.7 + 0.8) / 2),
        ("has", 0.8),
        ("wmd", (18**0.5 + 20**0.5) / 2),
        ("dwe", (2.5**2 + 3.5**2) ** 0.5),
        ("pas", 2 / 4),
    ],
)
def test_each_metric_by_hand(compass, name, expected):
    result = getattr(scoring, name)(["North, east, qux."], ["Veer!"], vectors=compass)
    assert result.scores == [result.score] == pytest.approx([expected])
    assert f"vectors:{compass.fingerprint}" in result.signature


def test_directions_and_differences(compass):
    details = scoring.mas(["north east"], ["north"], vectors=compass).details
    assert (details["mas_source"], details["mas_prediction"]) == (0.5, 1)
    assert scoring.dwe(["north"], ["east"], vectors=compass, differences=True).details["differences"] == [[-1, 1]]


def test_has_is_optimal_where_greedy_is_not(compass):
    # Greedy takes veer-north (0.8) and is left with north-south (-1).
    assert scoring.has(["veer north"], ["north south"], vectors=compass).score == pytest.approx((1 - 0.8) / 2)


def test_a_side_without_vectors_is_defined_and_counted(compass):
    sources, predictions = ["north", "far", "qux", "qux"], ["north", "", "east", "qux"]
    for metric in (scoring.has, scoring.aas, scoring.aes, scoring.mas):
        result = metric(sources, predictions, vectors=compass)
        assert (result.scores, result.score, result.details["no_vectors"]) == ([1, 0, 0, 0], 0.25, 3)
    features = scoring.pair_features(sources, predictions, vectors=compass)
    assert features.wmd.tolist() == [0, 4, 1, 0]
    assert features.pas.tolist() == [1, 0, 0, 1]
    assert features.no_vectors.tolist() == [False, True, True, True]


def test_an_unknown_compound_is_taken_in_pieces(compass):
    assert scoring.wmd(["north-east’s"], ["east north"], vectors=compass).score == 0


def test_bundled_vectors_rank_a_paraphrase_above_an_unrelated_sentence():
    source = "The physician purchased a large automobile."
    same, close, far = scoring.has([source] * 3, [source, "The doctor bought a big car.", "Owls hunt at night."]).scores
    assert same == 1 > close > far + 0.2


PPDB = {
    "one.txt": "[NN] ||| Qux ||| east ||| p(e|f)=1.2 ||| 0-0\n[X] ||| far off ||| south ||| p(e|f)=1 ||| 0-0\n",
    "two.txt": "[NN] ||| east ||| qux ||| PPDB2.0Score=4.6 ||| 0-0 ||| Equivalence\n",
    "columns.tsv": '"qux"\t"east"\r\n\r\n',
}


@pytest.mark.parametrize("name", PPDB)
@pytest.mark.parametrize("zipped", [False, True])
def test_pas_reads_paraphrase_files(tmp_path, compass, name, zipped):
    path = tmp_path / (name + ".gz" * zipped)
    path.write_bytes(gzip.compress(PPDB[name].encode()) if zipped else PPDB[name].encode())
    result = scoring.pas(["qux far"], ["East north south"], vectors=compass, paraphrases=path)
    assert result.score == 2 / 5
    assert scoring.Paraphrases([("east", "qux")]).fingerprint in result.signature


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("p.txt", b"a\tb\nprose only\n", "p.txt, line 2"),
        ("p.txt", b"", "no pair"),
        ("p.gz", gzip.compress(b"a\tb\n" * 50)[:-9], "cut short"),
    ],
)
def test_bad_paraphrase_files(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        scoring.load_paraphrases(tmp_path / name)


@pytest.mark.parametrize(
    ("prediction", "reference", "expected"),
    [
        ("owls hunted north", "Owl hunts far.", 1 - 0.5 / 27),  # two stems and a near vector, in one chunk
        ("the cat the dog", "the dog the cat", 1 - 0.5 / 8),  # each "the" goes with its noun: two chunks
        ("owls", "owls hunt", 0.5 / 1.9),
        ("", "owls", 0),
    ],
)
def test_meteor_by_hand(compass, prediction, reference, expected):
    assert scoring.meteor([prediction], [reference], vectors=compass).score == pytest.approx(100 * expected)
