import json

import pyarrow
import pyarrow.parquet
import pytest

from hf_s4 import InputError
from hf_s4.text.pairs import read_pairs

ROWS = [{"complex": "A b.", "simple": "A.", "score": 0.5, "links": [[0, 1]]}]


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    else:
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_awkward_sentences_stay_text(tmp_path):
    (tmp_path / "test.tsv").write_text('"Go, he said.\tNA\nnull\tNaN\n007\t"Go."\n')
    pairs = [('"Go, he said.', "NA"), ("null", "NaN"), ("007", '"Go."')]
    assert read_pairs(tmp_path / "test.tsv") == {"train": [{"complex": a, "simple": b} for a, b in pairs]}


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_other_columns_pass_through(tmp_path, name):
    assert read_pairs(write(tmp_path / name, ROWS)) == {"train": ROWS}


def test_other_spellings_and_several_references(tmp_path):
    path = write(tmp_path / "a.jsonl", [{"source": "wiki", "Original": "A b.", "simplifications": ["A.", "B."]}])
    assert read_pairs(path)["train"] == [{"complex": "A b.", "simple": it, "source": "wiki"} for it in ("A.", "B.")]


@pytest.mark.parametrize(
    "names",
    [
        ["data/train-00000-of-00002.parquet", "data/train-00001-of-00002.parquet", "data/validation-0.parquet"],
        ["train/0.parquet", "train/1.parquet", "validation/0.parquet", "report.json"],
        ["wiki.train.1.jsonl", "wiki.train.2.jsonl", "wiki_dev.jsonl", "README.txt", "._train.jsonl"],
    ],
)
def test_folders(tmp_path, names):
    for name in names:
        write(tmp_path / name, ROWS)
    assert read_pairs(tmp_path) == {"train": ROWS * 2, "validation": ROWS}


def test_save_to_disk(tmp_path):
    from datasets import Dataset, DatasetDict

    DatasetDict(train=Dataset.from_list(ROWS * 2), test=Dataset.from_list(ROWS)).save_to_disk(tmp_path)
    assert read_pairs(tmp_path) == {"train": ROWS * 2, "test": ROWS}
    assert read_pairs(tmp_path / "test") == {"train": ROWS}


def test_an_empty_side_is_skipped_aloud(tmp_path, caplog):
    assert read_pairs(write(tmp_path / "a.jsonl", [*ROWS, {"complex": "A.", "simple": None}])) == {"train": ROWS}
    assert "the first at line 2" in caplog.text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "holds no sentence pairs"),
        ([{"complex": "A.", "other": "B."}], "line 1: no column 'simple'; it has complex, other"),
        ([{"complex": ["A."], "simple": "B."}], "line 1: expected a sentence, found a list"),
    ],
)
def test_faults(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_pairs(write(tmp_path / "a.jsonl", rows))


def test_an_empty_folder_and_a_file_cut_short(tmp_path):
    with pytest.raises(InputError, match="holds no TSV"):
        read_pairs(tmp_path)
    path = write(tmp_path / "a.parquet", ROWS)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="cut short"):
        read_pairs(path)
