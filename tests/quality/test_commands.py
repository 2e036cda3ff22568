import json
import subprocess
import sys
from pathlib import Path

import pytest

from hf_s4.errors import InputError
from hf_s4.quality import estimate_quality, load_estimator, save_estimator
from hf_s4.quality.labels import CRITERIA

SOURCE = "The committee purchased 40 computers for the library."
OUTPUTS = ["The committee bought 40 computers for the library.", "The committee bought 14 computers \x1b[2J[red]."]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "sources.txt").write_text(f"{SOURCE}\n\n{SOURCE}\n")
    (tmp_path / "outputs.txt").write_text("\n\n".join(OUTPUTS))
    return tmp_path / "sources.txt", tmp_path / "outputs.txt"


@pytest.fixture
def table(tmp_path):
    """Labels from a rater who likes short outputs."""
    rows = ["Original;Simplified;Simplicity"]
    for n in range(20):
        source = f"The school bought {n} desks, which the children painted during the long summer holiday."
        rows += [f"{source};{source};Bad", f"{source};The school bought {n} desks.;good"]
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    return tmp_path / "labels.csv"


def test_json_has_a_record_for_every_line(cli, files):
    status, out, _ = cli("quality", *files, "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert (status, len(records)) == (0, 3)
    assert tuple(records[0]) == CRITERIA
    assert records[2]["meaning"] == vars(estimate_quality([SOURCE], OUTPUTS[1:])[0].meaning)


def test_worst_first_with_reasons(cli, files):
    record = json.loads(cli("quality", *files, "--json", "--worst", 1)[1])
    assert (record["line"], record["faults"][0]) == (3, "the number 14 is not in the source")
    out = cli("quality", *files, "--worst", 2, "--details")[1]
    assert out.index("14 computers  [2J[red].") < out.index("bought 40") < out.index("Overall: 1 good, 0 ok, 1 bad")


def test_unequal_files(cli, files):
    files[1].write_text(OUTPUTS[0])
    status, out, err = cli("quality", *files)
    assert (status, out) == (2, "")
    assert "outputs.txt" in err


def test_quality_does_not_import_torch_or_scikit_learn(files):
    code = "import sys, atexit; atexit.register(lambda: print({'torch', 'sklearn'} & set(sys.modules)));"
    code += "from hf_s4.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "quality", *files], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("set()\n")


def test_training_on_own_labels(cli, table, files, tmp_path):
    for _ in range(2):
        status, out, _ = cli("train-quality", table, tmp_path / "mine")
        assert status == 0
    assert out.split()[-2:] == ["100.0", "50.0"]
    mine, (source, short) = load_estimator(tmp_path / "mine"), table.read_text().splitlines()[-1].split(";")[:2]
    assert [it.simplicity.label for it in mine.estimate([source] * 2, [source, short])] == ["bad", "good"]
    assert mine.heads["meaning"].weights == load_estimator().heads["meaning"].weights
    assert cli("quality", *files, "--estimator", tmp_path / "mine")[1] != cli("quality", *files)[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace("good", "great"), "labels.csv, line 3: unknown simplicity label 'great'"),
        (lambda text: text.replace("good", "bad"), "every simplicity label is the same"),
        (lambda text: text.replace("Simplicity", "Notes"), "has no labels"),
        (lambda text: "\n".join(text.splitlines()[:5]), "labels for 2 distinct sources"),
        (lambda text: "", "labels.csv is empty"),
    ],
)
def test_bad_label_tables(cli, table, tmp_path, change, message):
    table.write_text(change(table.read_text()))
    status, _, err = cli("train-quality", table, tmp_path / "mine")
    assert (status, (tmp_path / "mine").exists()) == (2, False)
    assert message in err


def test_a_folder_with_other_work_is_kept(cli, table):
    assert cli("train-quality", table, table.parent)[0] == 2
    assert table.exists()


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("estimator.json", lambda data: data.replace(b'"version": 1', b'"version": 2'), "format version 2"),
        ("estimator.json", lambda data: data.replace(b'"vectors": "', b'"vectors": "0'), "other word vectors"),
        ("estimator.json", lambda data: data.replace(b'"broken"', b'"unknown"'), "damaged"),
        ("estimator.json", lambda data: data[:40], "damaged"),
        ("arrays.safetensors", lambda data: data[:-9], "cut short"),
    ],
)
def test_unusable_estimators(tmp_path, name, change, message):
    with pytest.raises(InputError, match="not a quality estimator"):
        load_estimator(tmp_path)
    save_estimator(load_estimator(), tmp_path)
    (tmp_path / name).write_bytes(change((tmp_path / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        load_estimator(tmp_path)


def test_the_evaluate_module_alone_and_combined():
    import evaluate

    metrics = Path(__file__).parents[2] / "metrics"
    result = evaluate.load(str(metrics / "quality")).compute(references=[SOURCE] * 2, predictions=OUTPUTS)
    assert result["scores"] == [it.overall.score for it in estimate_quality([SOURCE] * 2, OUTPUTS)]
    both = evaluate.combine([str(metrics / "quality"), str(metrics / "flesch")])
    assert result["quality"] in both.compute(sources=[SOURCE] * 2, predictions=OUTPUTS).values()
