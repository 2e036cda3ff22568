"""SARI, BLEU, ROUGE-L and the edit rates."""

import json
import os
import subprocess
import sys

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from benchmarks.sari import plain_sari
from hf_s4 import InputError, scoring
from hf_s4.scoring.ngrams import tokens
from hf_s4.text.files import read_lines

WORDS = st.sampled_from(["a", "A", "b", "c", "d,", "4.5", "."])
TEXT = st.lists(WORDS, max_size=9).map(" ".join)
REFERENCES = st.lists(st.lists(WORDS, min_size=1, max_size=9).map(" ".join), min_size=1, max_size=3)
CORPUS = st.lists(st.tuples(TEXT, TEXT, REFERENCES), min_size=1, max_size=5)


@given(st.text("aé1 .,;-)(\"'&?\t\u00a0", max_size=30))
def test_tokens_are_sacrebleus(text):
    assert tokens(text) == Tokenizer13a()(text).split()


@given(CORPUS)
def test_sari_equals_the_plain_version(corpus):
    columns = list(zip(*corpus, strict=True))
    result = scoring.sari(*columns)
    assert result.score == pytest.approx(plain_sari(*columns))
    assert result.scores == pytest.approx([plain_sari([s], [p], [r]) for s, p, r in corpus])


@given(CORPUS, st.integers(1, 4))
def test_bleu_equals_sacrebleu(corpus, order):
    _, predictions, references = zip(*corpus, strict=True)
    result = scoring.bleu(predictions, references, order=order)
    streams = [[group[place] if place < len(group) else None for group in references] for place in range(3)]
    whole = sacrebleu.BLEU(lowercase=True, max_ngram_order=order, force=True)
    single = sacrebleu.BLEU(lowercase=True, max_ngram_order=order, effective_order=True)
    assert result.score == pytest.approx(whole.corpus_score(predictions, streams).score)
    assert result.scores == pytest.approx([single.sentence_score(p, r).score for _, p, r in corpus])


def test_sari_by_hand():
    # Unigrams: adds x (wanted), keeps a b (a is wanted), deletes c (b c are wanted). No longer n-gram is rightly
    # added or kept. Bigrams: deletes "b c" ("a b" and "b c" are wanted). The trigram is rightly deleted.
    result = scoring.sari(["a b c"], ["a b x"], [["x a"]])
    expected = {"sari_add": 100 / 4, "sari_keep": 100 * (2 / 3) / 4, "sari_delete": 100 * (2 / 3 + 2 / 3 + 1) / 4}
    assert result.details == pytest.approx(expected)
    assert "variant:easse|nrefs:1|case:lc|tok:13a|version:" in result.signature


def test_huggingface_variant_gives_its_documented_example():
    references = ["About 95 species are currently known .", "About 95 species are now accepted ."]
    references.append("95 species are now accepted .")
    source, prediction = "About 95 species are currently accepted .", "About 95 you now get in ."
    assert scoring.sari([source], [prediction], [references], variant="huggingface").score == pytest.approx(26.953601)


@pytest.mark.parametrize(
    ("name", "stem", "count"), [("asset", "asset/asset.test", 10), ("turkcorpus", "turkcorpus/test.truecase.detok", 8)]
)
def test_published_systems_get_their_expected_scores(shared_data, name, stem, count):
    sources = read_lines(shared_data / f"{stem}.orig")
    references = list(zip(*(read_lines(shared_data / f"{stem}.simp.{n}") for n in range(count)), strict=True))
    folder = shared_data / "system-outputs"
    for system, expected in json.loads((folder / "expected-scores.json").read_text()).items():
        predictions = sources if system == "unchanged" else read_lines(folder / f"{system}.txt")
        sari = scoring.sari(sources, predictions, references)
        found = {
            "sari": sari.score,
            **sari.details,
            "sari_huggingface": scoring.sari(sources, predictions, references, variant="huggingface").score,
            "bleu": scoring.bleu(predictions, references).score,
            "rouge_l": scoring.rouge_l(predictions, references).score,
        }
        assert found == pytest.approx(expected[name], abs=0.0001), system


def test_batches_do_not_change_a_score(monkeypatch):
    columns = (["a b c d e"] * 5, ["a b x", "a b c d", "", "e d", "a b c d e"], [["a b x d e", "a b c d"]] * 5)
    whole = scoring.sari(*columns), scoring.bleu(*columns[1:])
    monkeypatch.setattr("hf_s4.scoring.score.BATCH", 2)
    assert (scoring.sari(*columns), scoring.bleu(*columns[1:])) == whole


def test_case_alone_is_no_edit():
    source, references = ["Oslo is cold."], [["Oslo is very cold."]]
    assert scoring.sari(source, ["oslo is cold."], references) == scoring.sari(source, source, references)


def test_an_empty_prediction_is_scored_as_empty():
    references = [["It is very cold."]]
    assert scoring.bleu([""], references).score == scoring.rouge_l([""], references).score == 0
    details = scoring.sari(["Oslo is very cold."], [""], references).details
    assert details["sari_add"] == details["sari_keep"] == 0 < details["sari_delete"]


@pytest.mark.parametrize("metric", [scoring.bleu, scoring.rouge_l, lambda p, r: scoring.sari(p, p, r)])
@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        (["a", "b"], [["a"]], "2 in predictions but 1 in references"),
        (["a", "b"], [["a"], ["b", "\t"]], "references, line 2: the reference is blank"),
        (["a"], [[]], "line 1: the sentence has no reference"),
        (["a", None], ["a", "b"], "line 2: expected text"),
        ("ab", ["a", "b"], "must be a list"),
        ([], [], "nothing to score"),
        (["a " * 20_000], ["a"], "past the limit"),
    ],
)
def test_bad_input_is_named(metric, predictions, references, message):
    with pytest.raises(InputError, match=message):
        metric(predictions, references)


def test_a_bare_string_is_one_reference():
    assert scoring.bleu(["a b c d", "e f g h"], ["a b c d", ["x", "e f g h"]]).scores == [100, 100]


def test_rouge_takes_the_best_reference_and_is_the_same_in_two_processes():
    code = "from hf_s4.scoring import rouge_l; print(rouge_l(['Owls do hunt mice.'], [['bats', 'owls hunt']]).score)"
    for seed in ("1", "2"):
        printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        assert float(printed) == 200 * 2 / (4 + 2)


def test_edit_counts():
    assert scoring.edit_distance(["It’s a big, old house.", "Go."], ["it's a large house", ""]).scores == [2, 1]
    moved, reference = ["at night owls hunt"], ["owls hunt at night"]
    assert scoring.wer(moved, reference).score == 100
    assert scoring.ter(moved, reference).score == 25
