import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4 import InputError
from hf_s4.text.tables import Row, read_table

COLUMNS = {"complex": ["original"], "simple": ["simple sentence"]}
PAIRS = [["We commenced, at last.", "We began."], ['He said "no"; she left.', "She left."]]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(text, name="a.tsv", headerless=True):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(text.encode())
        return [[row.cells["complex"], row.cells["simple"]] for row in read_table(path, COLUMNS, headerless=headerless)]

    return read


def saved(rows, delimiter, **options):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize(
    "top", [[], [["Original", " Simple_Sentence "]], [["My pairs", ""], ["", ""], [], ["complex", "simple"]]]
)
def test_as_spreadsheets_save_it(read, top, delimiter, quoting):
    assert read(saved([*top, PAIRS[0], ["", ""], PAIRS[1]], delimiter, quoting=quoting), "a.csv") == PAIRS


@pytest.mark.parametrize(
    "rows",
    [
        [['"Stop," he said.', "He said stop."], ["NA", "null"]],
        [['"It opens here.', "One."], ["Two.", "Two."], ["Three.", 'It closes here."']],
        [['"It opens here.', "One."], ['It closes here."', "Two."]],
        [['"It opens in one cell.', 'And closes in the next."']],
        [['"A whole quotation."', '"A quotation."'], ["Plain.", "Plain."]],
        [['"Yes, a whole quotation."', "Yes."]],
        [['"Never closed.', "Open."], ["Next.", "Next."]],
    ],
)
def test_a_sentence_may_start_with_a_quotation_mark(read, rows):
    assert read("".join("\t".join(row) + "\n" for row in rows)) == rows


def test_cells_that_a_spreadsheet_wrapped(read):
    assert read('complex\tsimple\n"Two\nlines."\tOne.\nA.\tB.\n') == [["Two\nlines.", "One."], ["A.", "B."]]
    assert read('"A, b."\t"C, d."\n"E, f."\tG.\n') == [["A, b.", "C, d."], ["E, f.", "G."]]


CELLS = st.text('ab ",;\t\né', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1, max_size=4), st.sampled_from(",;"))
def test_any_csv_reads_back(read, rows, delimiter):
    assert read(saved([["complex", "simple"], *rows], delimiter), "a.csv") == rows


@given(st.text('a1 ",;\t\n', max_size=30), st.sampled_from(["a.csv", "a.tsv"]))
def test_any_text_gives_rows_or_a_message(read, text, name):
    try:
        assert all(len(row) == 2 for row in read(text, name))
    except InputError as error:
        assert name in str(error)


def test_other_columns_and_line_numbers(tmp_path):
    (tmp_path / "a.csv").write_text("sep=;\nid;simple;original\n\n7;b;a\nid;simple;original\n8;d;c\n")
    assert read_table(tmp_path / "a.csv", {**COLUMNS, "level": []}, optional=["level"]) == [
        Row(4, {"id": "7", "simple": "b", "complex": "a"}),
        Row(6, {"id": "8", "simple": "d", "complex": "c"}),
    ]


def test_without_a_header_numbers_and_a_title_are_left_out(read, caplog):
    assert read("My pairs\n1\tA.\tB.\t0.9\n2\tC.\tD.\t0.8\n") == [["A.", "B."], ["C.", "D."]]
    assert "line 1: skipped as a title" in caplog.text


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        (" \n", "a.tsv", "is empty"),
        ("One, alone.\nTwo, alone.\n", "a.txt", "line 1: expected 2 columns"),
        ("A.\tB.\nC.\n", "a.tsv", "line 2: expected 2 columns, found 1"),
        ("complex,simple\nA, b.,C.\n", "a.csv", "line 2: expected 2 columns, found 3"),
        ('complex,simple\nA.,B.\n"Open,C.\nD.,E.\n', "a.csv", "line 3: a cell opens with a quotation mark"),
        ("A.\tB.\tC.\n", "a.tsv", "3 columns and no known header"),
        ("complex\trewritten\nA.\tB.\n", "a.tsv", "no column for 'simple'"),
    ],
)
def test_faults_are_named(read, text, name, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name)


def test_a_header_can_be_required(read):
    with pytest.raises(InputError, match="one of complex, original"):
        read("A.\tB.\n", headerless=False)
