import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4 import InputError
from hf_s4.text import files
from hf_s4.text.files import decode, iter_lines, read_lines, read_text, stream_lines

TEXT = "The café isn’t open – “sorry”.\n\nIt costs £4.\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
)
def test_every_way_of_saving_reads_alike(tmp_path, encoding, end):
    path = tmp_path / "a.txt"
    path.write_bytes(TEXT.replace("\n", end).encode(encoding))
    assert read_text(path) == TEXT
    assert read_lines(path) == list(iter_lines(path)) == TEXT.split("\n")[:-1]


def test_only_three_things_end_a_line(tmp_path):
    line = "a\x0bb\x0cc\x1cd\x85e\u2028f\u2029g"
    (tmp_path / "a").write_text(f"{line}\nlast", encoding="utf-8")
    assert read_lines(tmp_path / "a") == [line, "last"]


def test_joined_files_are_read():
    data = "naïve café\n".encode() + codecs.BOM_UTF8 + b"two\n" + "isn’t\n".encode("cp1252")
    assert decode(data, "a") == "naïve café\ntwo\nisn’t\n"


@given(st.text("ab é😀\r\n", max_size=40), st.sampled_from(["utf-8", "utf-16"]), st.integers(4, 9))
def test_chunk_size_makes_no_difference(text, encoding, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_CHUNK_BYTES", size)
        assert list(stream_lines(io.BytesIO(text.encode(encoding)), "a")) == list(io.StringIO(text, newline=""))


@given(st.binary(max_size=60))
def test_any_bytes_give_text_or_a_message(data):
    try:
        assert "\r" not in decode(data, "a.bin")
    except InputError as error:
        assert "a.bin" in str(error)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "Excel workbook"),
        (b"%PDF-1.7\n", "PDF"),
        (bytes(range(256)) * 4, "binary"),
        (b"one\ntwo\x00 three and more", "line 2: a NUL byte"),
        ("cut".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "a")


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "none")
    with pytest.raises(InputError, match="is a folder"):
        read_lines(tmp_path)


def test_limits(tmp_path, monkeypatch):
    path = tmp_path / "a"
    path.write_text("short\n" + "x" * (files.MAX_LINE_CHARACTERS + 1))
    with pytest.raises(InputError, match="line 2: longer than the limit"):
        list(iter_lines(path))
    path.write_text("line\n" * 30)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(path)
    assert len(list(iter_lines(path))) == 30
