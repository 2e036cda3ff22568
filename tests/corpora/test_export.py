import json
import runpy
import sys
from pathlib import Path

import datasets
import pytest

from hf_s4 import InputError, build_dataset
from hf_s4.text.pairs import read_pairs

SCRIPTS = Path(__file__).parents[2] / "dataset_scripts"


def rows(splits):
    return {name: split.to_list() for name, split in splits.items()}


def flat(splits):
    return [row for split in splits.values() for row in split]


def edit(corpus):
    for path in corpus.glob("articles/*.2.txt"):
        path.write_bytes(path.read_bytes().replace(b"shut", b"SHUT"))


def test_newsela_to_parquet(cli, newsela, tmp_path):
    status, out, _ = cli("dataset", newsela, tmp_path / "out")
    loaded = datasets.load_dataset(str(tmp_path / "out"))
    assert status == 0 and "paper method" in out and "Kept 40 pairs" in out and "20  identical" in out
    articles = [set(loaded[split]["article"]) for split in ("train", "validation", "test")]
    assert list(map(len, articles)) == [7, 1, 2] and len(set.union(*articles)) == 10
    first = next(row for row in flat(loaded) if row["article"] == "elm")
    assert first | {"score": None} == {
        "complex": "The Elm River burst its banks on Monday, and farmers moved their sheep to the hills.",
        "simple": "The Elm River flooded on Monday. Farmers moved their sheep to the hills.",
        "article": "elm",
        "complex_level": "0",
        "simple_level": "2",
        "kind": "1-2",
        "score": None,
    }
    assert {name: len(pairs) for name, pairs in read_pairs(tmp_path / "out").items()} == loaded.num_rows


@pytest.mark.filterwarnings("ignore:.*fork")
def test_two_processes_give_what_one_gives(newsela):
    assert rows(build_dataset(newsela, num_proc=2)) == rows(build_dataset(newsela))


def test_all_levels(newsela):
    pairs = flat(build_dataset(newsela, all_levels=True, method="flexible"))
    assert {(row["complex_level"], row["simple_level"]) for row in pairs} == {("0", "1"), ("0", "2"), ("1", "2")}


def test_near_copies_of_a_test_set_are_excluded(newsela, tmp_path):
    (tmp_path / "test.txt").write_text("the oak river flooded on monday , and farmers moved their sheep to the hills .")
    pairs = flat(build_dataset(newsela, tmp_path / "out", exclude=tmp_path / "test.txt"))
    assert len(pairs) == 20 and not any("sheep" in row["simple"] for row in pairs)
    assert json.loads((tmp_path / "out/report.json").read_text())["dropped"]["excluded"] == 20


def test_a_rebuilt_folder_is_not_loaded_stale(newsela, tmp_path):
    for word in ("shut", "SHUT"):
        build_dataset(newsela, tmp_path / "out")
        assert word in datasets.load_dataset(str(tmp_path / "out"))["test"][1]["simple"]
        edit(newsela)


def test_the_scripts_builder_is_cached_until_an_article_changes(newsela):
    script = runpy.run_path(str(SCRIPTS / "newsela/newsela.py"))["Newsela"]
    assert issubclass(script, datasets.GeneratorBasedBuilder)
    builder = script.__base__

    def prepare():
        made = builder(data_dir=str(newsela))
        made.download_and_prepare()
        return made.cache_dir, rows(made.as_dataset())

    before = prepare()
    assert before == prepare() and before[1] == rows(build_dataset(newsela))
    edit(newsela)
    assert "SHUT" in prepare()[1]["test"][1]["simple"]


@pytest.mark.parametrize("name", ["newsela", "onestop", "articles"])
def test_a_script_runs_directly(name, write, tmp_path, monkeypatch):
    paths = {"newsela": ("a.en.0.txt", "a.en.1.txt")}.get(name, ("Adv-Txt/a-adv.txt", "Ele-Txt/a-ele.txt"))
    texts = "Barn owls hunt mice at night in open fields.", "Barn owls hunt mice at night."
    corpus = write(dict(zip(paths, texts, strict=True)))
    monkeypatch.setattr(sys, "argv", [name, str(corpus), str(tmp_path / "out")])
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(str(SCRIPTS / name / f"{name}.py"), run_name="__main__")
    assert not stop.value.code
    assert [(row["complex"], row["simple"]) for row in read_pairs(tmp_path / "out")["train"]] == [texts]


def test_an_interrupted_run_leaves_what_was_there(newsela, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in (tmp_path / "work").rglob("*")}

    build_dataset(newsela, tmp_path / "work/old")
    before = contents()
    edit(newsela)
    monkeypatch.setattr("hf_s4.corpora.export.write_report", interrupt)
    for name in ("old", "new"):
        with pytest.raises(KeyboardInterrupt):
            build_dataset(newsela, tmp_path / "work" / name)
    assert contents() == before


def test_other_work_is_never_replaced(newsela, tmp_path):
    out = tmp_path / "out"
    build_dataset(newsela, out)
    (out / "notes.txt").write_text("mine")
    for folder in (out, newsela):
        with pytest.raises(InputError, match="already holds other files"):
            build_dataset(newsela, folder)
    (out / "report.json").write_text('{"format": "hf-s4-dataset", "format_version": 2}')
    with pytest.raises(InputError, match="newer hf-s4"):
        build_dataset(newsela, out)
    assert (out / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--shares", "80,20"], "three percentages"),
        (["--shares", "most"], "whole percentages"),
        (["--method", "bleu"], "unknown alignment method"),
        (["--layout", "wiki"], "unknown layout"),
        (["--layout", "onestop"], "layouts understood"),
        (["--exclude", "absent.txt"], "absent.txt: no such file"),
        (["--levels", "a,b"], "a folder for each level"),
        (["--threshold", "100"], "no usable pair"),
    ],
)
def test_a_mistake_gets_one_message_and_no_output(cli, newsela, tmp_path, options, message):
    status, _, error = cli("dataset", newsela, tmp_path / "out", *options)
    assert status == 2 and message in error and not (tmp_path / "out").exists()


def test_an_interrupt_that_datasets_hides_is_still_an_interrupt(cli, newsela, tmp_path, monkeypatch):
    def wait_for_workers(*_, **__):
        try:
            raise KeyboardInterrupt
        finally:
            raise TimeoutError

    monkeypatch.setattr("datasets.DatasetBuilder.download_and_prepare", wait_for_workers)
    assert cli("dataset", newsela, tmp_path / "out")[0] == 130
