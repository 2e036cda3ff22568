"""The folders under metrics/, opened by `evaluate`."""

import re
from pathlib import Path

import evaluate
import pytest

from hf_s4 import InputError, scoring

ROOT = Path(__file__).parents[2]
NAMES = ["flesch", "sari", "bleu", "rouge_l", "edit_distance", "has", "aas", "aes", "mas", "wmd", "dwe", "pas"]
SOURCES = ["The physician purchased a large automobile.", "Owls hunt at night."]
PREDICTIONS = ["The doctor bought a big car.", ""]
REFERENCES = ["The doctor bought a large car.", ["Owls hunt in the dark.", "Owls hunt late."]]


@pytest.fixture(autouse=True)
def offline_in_a_scratch_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(evaluate.config, "HF_EVALUATE_OFFLINE", True)
    monkeypatch.setattr(evaluate.config, "HF_METRICS_CACHE", tmp_path)
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("name", NAMES)
def test_each_cards_example_runs(name):
    card = (ROOT / "metrics" / name / "README.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", card, re.DOTALL)[1], names)
    assert names["result"][name] == pytest.approx(names["result"]["scores"][0])
    assert names["result"][name] > 0
    assert all(f"`{key}`" in card for key in names["result"] if key not in ("bleu_2", "bleu_3"))
    assert type(names["metric"]) is type(scoring.load_metric(name))


def test_all_combine_and_share_options(compass):
    combined = evaluate.combine([f"./metrics/{name}" for name in NAMES])
    found = combined.compute(
        sources=SOURCES, predictions=PREDICTIONS, references=REFERENCES, variant="huggingface", vectors=compass
    )
    assert set(NAMES) < found.keys()
    assert found["sari"] == scoring.sari(SOURCES, PREDICTIONS, REFERENCES, variant="huggingface").score
    assert found["bleu_scores"] == scoring.bleu(PREDICTIONS, REFERENCES).scores
    assert found["has_no_vectors"] == 2


@pytest.mark.parametrize("originals", [SOURCES, [[source] for source in SOURCES]])
def test_originals_may_come_as_references(originals):
    found = scoring.load_metric("has").compute(predictions=PREDICTIONS, references=originals)
    assert found == scoring.has(SOURCES, PREDICTIONS).to_dict()


def test_adding_by_batch_and_by_sentence():
    combined = evaluate.combine([scoring.load_metric(name) for name in ("sari", "flesch", "has")])
    whole = combined.compute(sources=SOURCES, predictions=PREDICTIONS, references=REFERENCES)
    combined.add_batch(sources=SOURCES[:1], predictions=PREDICTIONS[:1], references=REFERENCES[:1])
    combined.add(sources=SOURCES[1], prediction=PREDICTIONS[1], reference=REFERENCES[1])
    assert combined.compute() == whole


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("bleu", {"predictions": PREDICTIONS, "references": ["a"]}, "2 in predictions but 1 in references"),
        ("sari", {"predictions": PREDICTIONS, "references": REFERENCES}, "sari needs sources"),
        ("has", {"predictions": PREDICTIONS, "references": REFERENCES}, "pass the originals as sources="),
        ("flesch", {"predictions": []}, "nothing to score"),
        ("flesch", {}, "flesch needs predictions"),
        ("flesch", {"predictions": PREDICTIONS, "vector": "x"}, "no option vector"),
        ("flesh", {}, "no metric is named"),
    ],
)
def test_mistakes_are_named(name, arguments, message):
    with pytest.raises(InputError, match=message):
        scoring.load_metric(name).compute(**arguments)


def test_a_refused_call_leaves_the_module_usable():
    metric = scoring.load_metric("bleu")
    with pytest.raises(InputError, match="order"):
        metric.compute(predictions=["a b"], references=["a b"], order=9)
    assert metric.compute(predictions=["c d e f"], references=["c d e f"])["scores"] == [100]
