import json
import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from hf_s4 import scoring
from hf_s4.scoring.report.examples import differences

SOURCES = ["The physician purchased a large automobile.", "The café is situated near the river.", "Owls hunt at night."]
OUTPUTS = ["The doctor bought a big car.", "Bananas.", "Owls hunt at night."]
REFERENCES = ["The doctor bought a large car.", "The café is near the river.", "Owls hunt in the dark."]


def write(name, lines, encoding="utf-8", end="\n"):
    Path(name).write_bytes("".join(line + end for line in lines).encode(encoding))
    return name


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write("src.txt", SOURCES), write("ours.txt", OUTPUTS), write("ref.txt", REFERENCES)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def test_json_has_the_promised_scores(cli, files):
    status, out, _ = cli("evaluate", *files, "--json", "--compare", "ref.txt")
    found = json.loads(out)
    assert status == 0
    assert found["sari"] == pytest.approx(scoring.sari(SOURCES, OUTPUTS, REFERENCES).score)
    assert {"bleu", "rouge_l", "flesch", "has", "aas", "wmd", "signature"} < found.keys()
    assert list(found["systems"]) == ["ours", "ref", "unchanged input", "references"]
    assert found["systems"]["ref"]["bleu"] == 100


def test_without_references(cli, files):
    found = json.loads(cli("evaluate", *files[:2], "--json")[1])
    assert found["sari"] is None
    assert found["flesch"] == pytest.approx(scoring.flesch(OUTPUTS).score)
    out = cli("evaluate", *files[:2])[1]
    assert "unchanged input" in out
    assert f"{found['flesch']:.2f}" in out
    assert "SARI" not in out


def test_files_as_people_save_them(cli, files):
    clean = cli("evaluate", *files, "--json")
    write("src.txt", [SOURCES[0], "", SOURCES[1].replace("é", "e\u0301"), SOURCES[2], "", ""], "utf-16", "\r\n")
    write("ours.txt", [OUTPUTS[0], " ", *OUTPUTS[1:]], "utf-8-sig", "\r")
    write("ref.txt", [REFERENCES[0], "", *REFERENCES[1:], ""], "cp1252")
    assert cli("evaluate", *files, "--json") == clean


def test_an_empty_last_prediction_is_scored(cli, files):
    write("ours.txt", [*OUTPUTS[:2], ""])
    assert "ours: no words in 1 of 3 lines" in cli("evaluate", *files)[1]


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs named descriptors")
def test_predictions_from_a_pipe(cli):
    reader, writer = os.pipe()
    os.write(writer, Path("ours.txt").read_bytes())
    os.close(writer)
    found = json.loads(cli("evaluate", "src.txt", f"/dev/fd/{reader}", "--json")[1])
    os.close(reader)
    assert found["edit_distance"] == pytest.approx(scoring.edit_distance(SOURCES, OUTPUTS).score)


def test_systems_with_one_file_name_stay_apart(cli, files):
    Path("old").mkdir()
    found = json.loads(cli("evaluate", *files, "-c", write("old/ours.txt", SOURCES), "--json")[1])
    assert list(found["systems"])[:2] == ["ours.txt", str(Path("old/ours.txt"))]


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        ("ours.txt", OUTPUTS[:2], "3 in src.txt but 2 in ours.txt; line 3 of src.txt"),
        ("ref.txt", [*REFERENCES, "More."], "3 in src.txt but 4 in ref.txt; line 4 of ref.txt"),
        ("ours.txt", [], "ours.txt is empty"),
        ("src.txt", ["", "", ""], "src.txt is empty"),
        ("ref.txt", [*REFERENCES[:2], "\t"], "ref.txt, line 3: the reference is blank"),
        ("ours.txt", ["a", "b " * 20_000, "c"], "ours.txt, line 2: 40,000 characters"),
    ],
)
def test_bad_files_are_named_and_nothing_is_lost(cli, files, name, lines, message):
    write(name, lines)
    status, out, err = cli("evaluate", *files, "--report", write("page.html", ["earlier"]))
    assert (status, out) == (2, "")
    assert message in err
    assert Path("page.html").read_text() == "earlier\n"


def test_an_input_is_never_overwritten(cli, files):
    assert cli("evaluate", *files, "--report", "./ref.txt")[0] == 2
    assert Path("ref.txt").read_text(encoding="utf-8").splitlines() == REFERENCES


def test_per_sentence_scores(cli, files):
    cli("evaluate", *files, "--per-sentence", "lines.jsonl")
    records = [json.loads(line) for line in Path("lines.jsonl").read_text().splitlines()]
    assert [record["line"] for record in records] == [1, 2, 3]
    assert [record["bleu"] for record in records] == pytest.approx(scoring.bleu(OUTPUTS, REFERENCES).scores)


def test_the_report_keeps_the_worst_across_batches(cli, files, monkeypatch):
    monkeypatch.setattr("hf_s4.scoring.comparison.BATCH", 1)
    cli("evaluate", *files[:2], "--report", "page.html", "--examples", 2)
    page = Page("page.html")
    assert page.text.index("Line 2") < page.text.index("Line 1")
    assert "Line 3" not in page.text
    assert {"table", "polyline", "del", "ins"} < page.tags


def test_the_report_is_self_contained_and_text_stays_text(cli):
    markup = '<script>alert(1)</script> <img src=x onerror="go()"> {{ 7 * 7 }} &amp;'
    names = [write(name, [markup + name]) for name in ("a.txt", "b'&lt;.txt", "c.txt")]
    cli("evaluate", *names, "--report", "page.html")
    page = Page("page.html")
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert all(markup + name in page.text for name in names)


def test_differences_keep_both_texts():
    source, output = "The vote, held late, failed.", "the vote failed badly ."
    removed, added = differences(source, output)
    assert ["".join(text for text, _ in side) for side in (removed, added)] == [source, output]
    assert [text for text, changed in removed + added if changed] == [", held late,", "badly"]


def test_torch_is_not_imported(files):
    command = [sys.executable, "-X", "importtime", "-m", "hf_s4", "evaluate", *files, "--report", "page.html"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"torch", "transformers", "datasets"}
