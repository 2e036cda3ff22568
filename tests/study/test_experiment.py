import json
import random

import numpy as np
import pytest

from hf_s4.errors import InputError
from hf_s4.study import record
from hf_s4.study.data import Benchmark, extra_pairs
from hf_s4.study.variants import VARIANTS

WORDS = "otter fish river stone bank cloud field horse apple table window garden".split()  # noqa: SIM905


@pytest.fixture
def command(tmp_path):
    """A whole study of ten one-paragraph articles, with two steps of phase 1."""
    chance = random.Random(0)
    articles = []
    for number in range(10):
        middles = [" ".join(chance.sample(WORDS, 7)) for _ in range(2)]
        sides = {"complex": "The {} departed.", "simple": "The {} left."}
        articles.append({"id": str(number), **{side: " ".join(map(it.format, middles)) for side, it in sides.items()}})
    (tmp_path / "articles.jsonl").write_text("\n".join(map(json.dumps, articles)))
    vectors = np.random.default_rng(0).normal(size=(len(WORDS), 4))
    lines = [f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, vectors, strict=True)]
    (tmp_path / "vectors.txt").write_text("".join(lines))
    sizes = "--size small --steps 2 --learnt 2 --learnt_words 5 --hidden_size 4 --embedding_size 4 --min_count 1"
    paths = (tmp_path / "articles.jsonl", tmp_path / "study")
    return ("reproduce", *paths, *sizes.split(), "--vectors", tmp_path / "vectors.txt")


def test_the_study_runs_resumes_and_takes_outside_rows(cli, command, tmp_path):
    for name in ("asset.test.orig", "asset.test.simp.0", "outside.txt"):
        (tmp_path / name).write_text("The otter left the river bank.\n")
    asset = ("--asset", tmp_path, "--asset-system", f"a|b={tmp_path / 'outside.txt'}")
    study, models = tmp_path / "study", tmp_path / "study" / "models"
    status, printed, log = cli(*command, *asset)
    assert (status, printed) == (0, f"Wrote {study / 'results.md'}\n"), log[-500:]
    first = json.loads((study / "results.json").read_text())
    assert set(first["tests"]["corpus"]["rows"]) == {*VARIANTS, "unchanged input", "references"}
    assert first["tests"]["ASSET"]["rows"]["a|b"]["scores"]["bleu"] == pytest.approx(100)
    assert first["tests"]["corpus"]["rows"]["S4-attn"]["scores"]["cpy_share"] == 0
    assert [row["learnt"] for row in first["learnt_sizes"]] == [2, 5]
    assert "| a\\|b | 100.0 |" in (study / "results.md").read_text(encoding="utf-8")

    def steps(name):
        states = (models / name).glob("phase*/trainer_state.json")
        return sum(json.loads(state.read_text())["global_step"] for state in states)

    for variant in VARIANTS:
        start = json.loads((models / variant / "run.json").read_text())["init_from"]
        assert steps(variant) + (2 if start else 0) == 3
        assert (start is None) == ("+bce" in variant)
    assert json.loads((models / "S4" / "run.json").read_text())["init_from"] == str(models / "S4+bce" / "phase1")

    (models / "S4" / "config.json").unlink()  # as after a kill
    status, _, log = cli(*command, "--system", study / "outputs" / "corpus" / "sources.txt")
    assert (status, log.count("Training S4")) == (0, 1)
    rows = json.loads((study / "results.json").read_text())["tests"]["corpus"]["rows"]
    assert rows.pop("sources") == rows["unchanged input"]
    assert rows == first["tests"]["corpus"]["rows"]

    status, _, message = cli(*command, "--dropout", "0.5")
    assert status == 2
    assert "differs in dropout" in message


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--size huge", "unknown size"),
        ("--variant S4", "sets --variant itself"),
        ("--asset .", "is not ASSET"),
        ("--asset-system x.txt", "needs --asset"),
        ("--stepz 3", "--stepz"),
    ],
)
def test_mistakes_are_refused_before_any_work(cli, command, tmp_path, flags, message):
    status, _, error = cli(*command, *flags.split())
    assert status == 2
    assert message in error
    assert not (tmp_path / "study").exists()


def test_settings_may_change_until_there_is_work_to_lose(tmp_path):
    record.claim(tmp_path, "models", {"dropout": 0.1})
    record.claim(tmp_path, "models", {"dropout": 0.2})
    (tmp_path / "models").mkdir()
    record.claim(tmp_path, "models", {"dropout": 0.2})
    with pytest.raises(InputError, match="differs in dropout"):
        record.claim(tmp_path, "models", {"dropout": 0.1})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", "", "other work"),
        ("study.json", "{", "damaged"),
        ("study.json", '{"format_version": 2}', "upgrade"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        record.claim(tmp_path, "pairs", {})
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


def test_extra_pairs_leave_out_near_copies_of_scored_sentences(tmp_path):
    rows = ["complex\tsimple", "the otter swam across the wide river .\tIt swam.", "We commenced .\tWe began ."]
    (tmp_path / "pairs.tsv").write_text("\n".join(rows))
    scored = Benchmark(["The otter swam across the river."], [["It swam."]])
    assert extra_pairs([tmp_path / "pairs.tsv"], [scored]) == [{"complex": "We commenced.", "simple": "We began."}]


def test_an_outside_output_must_match_the_test_set(tmp_path):
    (tmp_path / "out.txt").write_text("One.\n")
    with pytest.raises(InputError, match="unequal line counts"):
        Benchmark(["A.", "B."], [["A."], ["B."]]).add_systems({"mine": tmp_path / "out.txt"}, "sources")
