import gzip
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4.errors import InputError
from hf_s4.vectors import load_vectors

TEXT = "otter 0.3 0.4\ncafé -1 2.5\n"


@pytest.fixture
def load(tmp_path):
    def run(content):
        (tmp_path / "vectors").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_vectors(tmp_path / "vectors")

    return run


def binary(entries, end=b"\n"):
    body = b"".join(word + b" " + struct.pack(f"<{len(row)}f", *row) + end for word, row in entries)
    return f"{len(entries)} {len(entries[0][1])}\n".encode() + body


ENTRIES = [(b"otter", (0.3, 0.4)), ("café".encode(), (-1, 2.5))]


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        "2 2\n" + TEXT,
        "2 2\n" + TEXT.replace("\n", " \n"),
        "\ufeff2 2\r\n" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", "  "),
        "\n" + TEXT.replace("\n", "\n\n").rstrip(),
        TEXT.encode("utf-16"),
        ("2 2\n" + TEXT).encode("cp1252"),
        gzip.compress(TEXT.encode()),
        binary(ENTRIES),
        binary(ENTRIES, end=b""),
        gzip.compress(binary(ENTRIES)),
    ],
)
def test_every_form_gives_the_same_table(load, content):
    table = load(content)
    assert table.words == ["otter", "café"]
    assert table.codes.dtype == np.float16
    np.testing.assert_allclose(table.vectors([0, 1]), [[0.3, 0.4], [-1, 2.5]], rtol=1e-3)
    assert table.fingerprint == load(TEXT).fingerprint


@pytest.mark.parametrize("word", ["ice cap", "ice\u00a0cap", ". . .", "route 66", "1999", "#", '"', "\u0085", "nan"])
def test_numbers_are_split_off_from_the_right(load, word):
    table = load(f"{word} 0.1 0.2\n{TEXT}")
    assert table.words == [word, "otter", "café"]
    np.testing.assert_allclose(table.vectors(0), [0.1, 0.2], rtol=1e-3)


def test_a_first_line_of_two_whole_numbers_is_a_header(load):
    table = load("2 300\n" + "".join(f"{word}{' 0.5' * 300}\n" for word in "ab"))
    assert (table.words, table.dim) == (["a", "b"], 300)


def test_a_word_that_is_not_utf8_is_kept_with_a_warning(load, caplog):
    assert load(binary([(b"tea", (1, 2)), (b"caf\xe9", (3, 4))])).words == ["tea", "café"]
    assert "entry 2 ('café')" in caplog.text


def test_a_repeated_word_keeps_its_first_vector(load, caplog):
    table = load("a 1 2\nb 0 0\na 5 6\n")
    assert table.vectors([table.index["a"], table.index["b"]]).tolist() == [[1, 2], [0, 0]]
    assert "'a'" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("0 3\n", "no word vectors"),
        ("Just some prose.\n", "line 1: expected a word, then numbers"),
        (TEXT + "seal 0.1\n", "line 3: expected a word and 2 numbers"),
        (TEXT + "seal 0.1 0.2 0.3\n", "line 3: .* ends in 3 numbers"),
        (TEXT + "seal 0.1 x\n", "line 3"),
        (TEXT + "seal 0.1 nan\n", "entry 3 .'seal'. holds NaN"),
        ("2 300\na 0.1 0.2\nb 0.3 0.4\n", "line 2: expected a word and 300 numbers"),
        ("5 2\n" + TEXT, "cut short at line 3"),
        ("999999999999 300\n", "past the limit"),
        pytest.param("a" * 1_100_000, "longer than", id="endless line"),
        (binary(ENTRIES)[:-4], "cut short or damaged at entry 2 of 2"),
        (b"1" + binary(ENTRIES)[1:], "goes on past"),
        (gzip.compress(TEXT.encode())[:-12], "cut short"),
        (b"PK\x03\x04 and no more", "cut short"),
        (b"\xba\x16\x4f\x2f\x0c\0\0\0", "Use the .vec file"),
    ],
)
def test_bad_files_name_the_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="no such vector file"):
        load_vectors(tmp_path / "absent.txt")


def test_zip_archives(tmp_path):
    path = tmp_path / "glove.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("2d.txt", TEXT)
        archive.writestr("README.txt", "Vectors.")
        archive.writestr("__MACOSX/._2d.txt", "x")
    assert load_vectors(path).words == ["otter", "café"]
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("3d.txt", "seal 1 2 3\n")
    with pytest.raises(InputError, match=r"2d\.txt, 3d\.txt\. Name one"):
        load_vectors(path)
    assert load_vectors(path / "3d.txt").dim == 3


@given(
    st.dictionaries(
        st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters=" \ufeff"), min_size=1, max_size=5),
        st.tuples(*[st.integers(-(10**9), 10**9).map(lambda n: n / 1024)] * 3),
        min_size=1,
    )
)
def test_text_and_binary_round_trip(tmp_path_factory, entries):
    path = tmp_path_factory.getbasetemp() / "round-trip"
    text = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in entries.items())
    expected = np.array(list(entries.values()))
    for content in (text.encode(), binary([(word.encode(), row) for word, row in entries.items()])):
        path.write_bytes(content)
        table = load_vectors(path)
        assert table.words == list(entries)
        assert (abs(table.vectors(range(len(table))) - expected) <= 1e-3 * abs(expected).max(1, keepdims=True)).all()


def test_a_binary_file_longer_than_the_read_buffer(load):
    vectors = np.random.default_rng(0).normal(size=(5000, 70))
    table = load(binary([(f"w{row}".encode(), vector) for row, vector in enumerate(vectors)]))
    assert table.words[-1] == "w4999"
    np.testing.assert_allclose(table.vectors(range(5000)), vectors, atol=2e-3)


@pytest.mark.parametrize(
    ("name", "shape"),
    [("glove-sample.txt", (76, 50)), ("fasttext-sample.vec", (1762, 10)), ("word2vec-sample.bin", (2747, 10))],
)
def test_published_files(shared_data, name, shape):
    assert load_vectors(shared_data / "vector-formats" / name).codes.shape == shape
