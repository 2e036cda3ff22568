import io
import json
import sys

import pytest

from hf_s4.simplifier import api


@pytest.fixture
def document(tmp_path):
    (tmp_path / "a.md").write_bytes("# Café\r\n\r\nWe utilise it.\r\n".encode("utf-16"))
    return tmp_path / "a.md"


def test_text_and_flesch(cli, rewriter):
    status, out, err = cli("simplify", "We utilise it.", "--level", "light", "--control", "length=0.9", "--no-guard")
    assert (status, out) == (0, "We use it.\n")
    assert "Changed 1 of 1 sentence. Flesch reading ease 62.8 -> 119.2" in err
    assert rewriter.settings == ("light", {"length": 0.9}, False)


def test_standard_input_and_json_lines(cli, rewriter, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("It commenced in 1990.\n\nA\u2028b\n".encode())))
    first, blank, _ = map(json.loads, cli("simplify", "--lines", "--json")[1].splitlines())
    assert first.pop("flesch_before") > 0 < first.pop("flesch_after")
    assert first == {
        "source": "It commenced in 1990.",
        "text": "It began.",
        "dropped": [{"kind": "number", "text": "1990"}],
        "refused": [],
        "notice": None,
    }
    assert (blank["text"], blank["flesch_before"]) == ("", None)


def test_diff(cli, rewriter):
    assert cli("simplify", "--diff", "It commenced here in 1990. Owls [b]hunt.")[1].splitlines() == [
        "It [-commenced-]{+began+} here [-in 1990-].",
        '  ! dropped: number "1990"',
        "Owls [b]hunt.",
    ]


def test_a_file_can_be_replaced(cli, rewriter, document):
    assert cli("simplify", "--input", document, "--output", document)[:2] == (0, "")
    assert document.read_bytes() == "# Café\r\n\r\nWe use it.\r\n".encode()


def test_a_failure_midway_leaves_the_output_as_it_was(cli, rewriter, document):
    def interrupt(sentence):
        if len(rewriter.seen) > 600:
            raise KeyboardInterrupt
        return "Changed."

    rewriter.change = interrupt
    document.write_text(before := "We utilise it.\n" * 700)
    assert cli("simplify", "--input", document, "--output", document)[0] == 130
    assert [path.read_text() for path in document.parent.iterdir()] == [before]


def test_a_long_file_shows_progress(cli, rewriter, document, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    document.write_text("We utilise it in a sentence of some length.\n" * 500)
    _, out, err = cli("simplify", "--input", document)
    assert out == document.read_text().replace("utilise", "use")
    assert "Simplifying" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Go.", "--input", "a.md"], "not both"),
        (["Go.", "--json", "--diff"], "not both"),
        (["Go.", "--control", "length"], "NAME=NUMBER"),
        (["a.md"], "use --input a.md"),
        (["--input", "none.md"], "no such file"),
        (["--input", "a.pdf"], "is a PDF"),
        (["Go.", "--output", "."], "is a folder"),
        (["--input", "a.md", "--output", "a.md", "--json"], "would replace the document"),
    ],
)
def test_mistakes_are_caught_before_loading(cli, document, monkeypatch, arguments, cause):
    monkeypatch.setattr(api, "_load", None)
    monkeypatch.chdir(document.parent)
    document.with_suffix(".pdf").write_bytes(b"%PDF-1.7")
    status, out, err = cli("simplify", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_an_unknown_control(cli, rewriter):
    assert cli("simplify", "Go.", "--control", "colour=1") == (2, "", "hf-s4: unknown control\n")
