import json

import pytest

from hf_s4 import InputError
from hf_s4.corpora.layouts import detect, read_corpus

HARD, EASY = "The committee postponed its long-awaited decision until spring.", "They will decide in spring."


def read(corpus, levels=()):
    return dict(read_corpus(corpus, detect(corpus), levels))


def test_newsela_gives_english_versions_in_order(newsela, caplog):
    articles = read(newsela)
    assert len(articles) == 10 and list(articles["elm"]) == ["0", "1", "2"]
    assert not caplog.text
    assert read(newsela.parent) == articles
    (newsela / "articles_metadata.csv").unlink()
    assert read(newsela) == articles


def test_newsela_reports_each_fault_by_name(newsela, write, caplog):
    metadata = (newsela / "articles_metadata.csv").read_text().splitlines()
    rows = [row for row in metadata if "cedar.en.1" not in row] + ["oak,en,Oak,3.0,first,oak.en.0.txt"]
    write({"articles_metadata.csv": "\n".join(rows), "articles/birch.en.0.txt": " \n", "articles/notes.doc": "x"})
    write({"articles/elm.en.0.txt": b"\x89PNG\0\0\1", "articles/elm.en.1.txt": ""})
    for name in ("alder.en.2.txt", "cedar.en.1.txt"):
        (newsela / "articles" / name).unlink()
    articles = read(newsela)
    assert [list(articles[name]) for name in ("alder", "birch", "cedar")] == [["0", "1"], ["1", "2"], ["0", "2"]]
    assert "elm" not in articles
    for name in ("alder.en.2.txt", "birch.en.0.txt", "level 1 of cedar", "notes.doc", "elm.en.0.txt", "line 33"):
        assert name in caplog.text


def test_level_folders_are_ordered_by_name_then_by_text_then_as_told(write, caplog):
    corpus = write({"easy/vote-easy.txt": HARD, "hard/vote-hard.txt": EASY, "notes/todo.txt": "Buy milk."})
    assert list(read(corpus)["vote"]) == ["hard", "easy"]
    assert "notes" in caplog.text
    write({"level1/poll.txt": EASY, "level2/poll.txt": HARD})
    assert list(read(corpus)["poll"]) == ["level2", "level1"]
    assert list(read(corpus, ["level1", "level2"])["poll"]) == ["level1", "level2"]
    with pytest.raises(InputError, match="no level folder 'level3'"):
        read(corpus, ["level1", "level3"])


def test_json_lines(write, caplog):
    records = [{"id": 0, "complex": HARD, "simple": [EASY]}, {"id": "half", "complex": HARD, "simple": None}]
    corpus = write({"a.jsonl": "\n".join(map(json.dumps, records)), "b.jsonl": "{oops", "notes.txt": "x"})
    assert read(corpus) == {"a/0": {"complex": HARD, "simple": [EASY]}}
    assert all(name in caplog.text for name in ("a/half", "b.jsonl", "notes.txt"))
    assert list(read(corpus / "a.jsonl")) == ["0"]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-8-sig", "utf-16"])
def test_onestop_tables(write, encoding):
    table = (
        'Elementary,Intermediate ,Advanced\r\n"It’s the\nfi rst café.",,"“A well-\nknown” bar\x19s wi-fi is £2."\r\n'
    )
    assert read(write({"Cafes.csv": f"Cafes,,\r\n,,\r\n{table}".encode(encoding)})) == {
        "Cafes": {"advanced": "“A well-known” bar’s wi-fi is £2.", "elementary": "It’s the first café."}
    }


def test_onestop_intermediate_texts_get_their_characters_back(write):
    corpus = write(
        {
            "Adv-Txt/Tea-adv.txt": "\ufeffThe world’s ﬁrst café charged £2, and its tea was foul. It’s gone.",
            "Int-Txt/Tea-int.txt": "Intermediate\nThe worlds rst caf charged 2, and its tea was bad  very bad.",
            "Ele-Txt/Tea-ele.txt": "\ufeffThe tea was bad.",
        }
    )
    assert read(corpus)["Tea"]["intermediate"] == "The world’s first café charged £2, and its tea was bad – very bad."


def test_the_published_onestop_corpus(shared_data):
    articles = read(shared_data / "onestop")
    assert len(articles) == 189 and all(len(levels) == 3 for levels in articles.values())
    assert "what’s the first thing" in articles["Amazon"]["intermediate"]
    assert not any(mark in text for levels in articles.values() for text in levels.values() for mark in "ÕÒ\x19")


@pytest.mark.parametrize("files", [{"notes.txt": "Hello."}, {"hard/a.txt": "", "easy/a.txt": ""}, {"a.jsonl": "{}"}])
def test_nothing_usable_lists_the_layouts(write, files):
    with pytest.raises(InputError, match=r"(?s)articles_metadata\.csv.*Adv-Txt.*jsonl"):
        read(write(files))
