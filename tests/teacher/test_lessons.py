import json

import pytest

pytest.importorskip("spacy")
pytest.importorskip("lemminflect")

from hf_s4.model.substitutes import Substitute, Substitutes
from hf_s4.model.words import split_words
from hf_s4.teacher import parsing
from hf_s4.teacher.corpus import read_sentences
from hf_s4.teacher.lessons import training_rows
from hf_s4.teacher.participles import clause_substitutes
from hf_s4.teacher.syntax import Parse
from hf_s4.teacher.tags import word_tags

FERRY = "The ferry sailed at noon, but the crew went home."
NURSES = "The nurses checked the charts and called the doctor."


def test_rows_have_a_tag_for_each_word_and_ignore_order(parses):
    substitutes = Substitutes(clause_substitutes())
    rows = list(training_rows(parses.values(), substitutes))
    assert len(rows) > len(parses) / 2
    assert all(len(row["tags"]) == len(split_words(row["complex"])) for row in rows)
    backwards = training_rows(reversed(parses.values()), substitutes)
    assert sorted(map(json.dumps, rows)) == sorted(map(json.dumps, backwards))


def test_a_target_with_a_word_that_is_not_offered_is_left_out(parses):
    docs = [parses["The river burst its banks, causing heavy damage to the town."]]
    assert any("caused" in row["simple"] for row in training_rows(docs, Substitutes(clause_substitutes())))
    assert not any("caused" in row["simple"] for row in training_rows(docs, Substitutes()))


def test_a_finite_verb_is_offered_only_after_a_comma():
    substitutes = Substitutes(clause_substitutes())
    assert substitutes.offers(["it", "is", "making", "noise"]) == []
    assert substitutes.offers(["fell", ",", "making"])[0].options[0] == Substitute(", making", "made", "clause-past")


def test_tags(parses):
    tags = word_tags(Parse(parses["Maria Lind studied law in Oslo and worked as a judge."]))
    assert tags[:3] == ["NNP compound name", "NNP nsubj subject name", "VBD ROOT finite main"]
    assert tags[7] == "VBD conj finite main"
    assert word_tags(Parse(parses["He doesn't like the well-known song."]))[1] == "VBZ aux finite main"


def test_only_distinct_whole_sentences_are_read(tmp_path):
    text = tmp_path / "text.txt"
    text.write_text(
        f"A Heading Without A Stop\n{FERRY} {NURSES}\n{FERRY}\nall in lower case , this one is .\nToo short."
    )
    assert read_sentences([text]) == [FERRY, NURSES]
    assert read_sentences([tmp_path], exclude=[FERRY.replace("noon", "dawn")]) == [NURSES]


@pytest.fixture
def parsed_texts(parses, monkeypatch):
    """Puts the written-out parses in the place of a spaCy model, and lists the sentences that it is asked for."""
    spacy = pytest.importorskip("spacy")
    parser, asked = spacy.blank("en"), []

    def pipe(docs, batch_size):
        for doc in docs:
            asked.append(doc.text)
            yield parses[doc.text]

    monkeypatch.setattr(parser, "pipe", pipe)
    monkeypatch.setattr(parsing, "load_parser", lambda name: parser)
    return asked


def test_the_command_writes_both_files_and_parses_once(cli, tmp_path, parsed_texts):
    text, output = tmp_path / "text.txt", tmp_path / "pairs.jsonl"
    text.write_text(f"{FERRY} {NURSES}")
    runs = []
    for _ in range(2):
        assert cli("teach", text, "--output", output, "--cache", tmp_path / "cache")[0] == 0
        runs.append(output.read_text())
    assert parsed_texts == [FERRY, NURSES]
    assert runs[0] == runs[1]
    assert set(json.loads(runs[0].splitlines()[0])) == {"complex", "simple", "split", "trim", "tags"}
    assert set(json.loads((tmp_path / "pairs.substitutes.json").read_text())[0]) == set(Substitute._fields)


def test_the_command_refuses_a_text_without_sentences(cli, tmp_path, parsed_texts):
    (tmp_path / "text.txt").write_text("1 2 3")
    status, _, error = cli("teach", tmp_path / "text.txt", "--output", tmp_path / "pairs.jsonl")
    assert status == 2 and "no complete" in error
    assert not (tmp_path / "pairs.jsonl").exists()


@pytest.mark.parametrize(
    ("output", "message"), [("pairs.txt", ".jsonl"), ("in.jsonl", "overwrite"), ("out.jsonl", "not a spaCy model")]
)
def test_the_command_names_a_mistake(cli, tmp_path, output, message):
    status, _, error = cli("teach", tmp_path / "in.jsonl", "--output", tmp_path / output, "--parser", tmp_path / "none")
    assert status == 2 and message in error
