import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4 import InputError, align
from hf_s4.alignment.documents import paragraphs
from hf_s4.alignment.grouping import group

HARD = [
    "The lighthouse, which was erected in 1874, guided vessels past the reef for a century.",
    "Its keepers endured months of isolation.",
    "Supplies arrived by boat.",
    "Letters arrived by helicopter.",
    "A parliamentary inquiry criticised the accounting procedures.",
    "The tower has now been converted into a hotel with six bedrooms.",
]
EASY = [
    "The lighthouse was built in 1874.",
    "It guided ships past the reef for 100 years.",
    "Its keepers were alone for months.",
    "Supplies came by boat and letters by helicopter.",
    "The tower is now a hotel with six rooms.",
    "Puffins eat sand eels.",
]
LINKS = [([0], [0, 1]), ([1], [2]), ([2, 3], [3]), ([5], [4])]


def shapes(links):
    return [(link.complex, link.simple) for link in links]


def test_splits_merges_omissions_and_additions():
    assert shapes(align(HARD, EASY)) == LINKS


def test_moved_sentences():
    assert shapes(align(HARD, [EASY[4], EASY[2], EASY[0], EASY[1]])) == [([5], [0]), ([1], [1]), ([0], [2, 3])]


def test_order_tells_repeated_sentences_apart():
    song = ["Owls hunt mice.", "The wind blows.", "Foxes dig dens.", "The wind blows.", "Bats catch moths."]
    assert shapes(align(song, song)) == [([k], [k]) for k in range(5)]


def test_unrelated_documents_give_no_links():
    other = ["Stir the flour into the butter.", "Add two eggs.", "Bake the cake until it is brown.", "Let it cool."]
    assert align(HARD, other) == align(HARD[:1], other[:1]) == []


texts = st.lists(st.one_of(st.sampled_from([*HARD, *EASY, "", "?!", "🦉", "4071"]), st.text(max_size=12)), max_size=6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("method", "lowest", "highest"), [("flexible", 0.4, 1), ("paper", 15, 100)])
@given(hard=texts, easy=texts)
def test_any_text_gives_links_that_share_no_sentence(method, lowest, highest, hard, easy):
    links = align(hard, easy, method)
    assert all(lowest <= link.score <= highest and link.complex and link.simple for link in links)
    for side, document in (("complex", hard), ("simple", easy)):
        indices = [index for link in links for index in getattr(link, side)]
        assert len(indices) == len(set(indices))
        assert all(document[index].strip() for index in indices)


def test_links_are_not_chained_through_an_unlikely_pair():
    assert shapes(group(np.array([[0.9, 0.0], [0.6, 0.8]]), 0.5)) == [([0], [0]), ([1], [1])]
    assert shapes(group(np.array([[0.9, 0.5], [0.6, 0.8]]), 0.5)) == [([0, 1], [0, 1])]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("One text.", EASY), {}, "list of sentences"),
        ((HARD, ["Fine.", None]), {}, "simple sentence 1 is NoneType"),
        ((HARD, EASY, "bleu"), {}, "unknown alignment method 'bleu'"),
        ((HARD, EASY), {"threshold": 15}, "from 0 to 1"),
        ((["a"] * 3001, ["a"] * 3000, "paper"), {}, "limit of 9,000,000"),
        ((["word " * 200_001], EASY), {}, "limit of 1,000,000"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(InputError, match=message):
        align(*arguments, **options)


def link_f1(path, method):
    right = total = 0
    for article in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        links = align(article["complex"], article["simple"], method)
        found = {(i, j) for link in links for i in link.complex for j in link.simple}
        right += len(found & set(map(tuple, article["links"])))
        total += len(found) + len(article["links"])
    return 200 * right / total


def test_wiki_manual(shared_data):
    assert link_f1(shared_data / "wiki-manual/dev.jsonl", "flexible") >= 85
    assert link_f1(shared_data / "wiki-manual/dev.jsonl", "paper") == pytest.approx(72, abs=1)


def test_reworded_articles():
    assert link_f1(Path(__file__).parents[2] / "benchmarks/data/reworded-held-out.jsonl", "flexible") >= 85


def test_wrapped_lines_are_joined_and_headings_are_not():
    text = (
        "Harbour News\nThe ferry was late again on Monday morning, according to Dr.\nOkoye, who had waited since\n"
        "dawn.\n\nIt left at noon."
    )
    assert list(paragraphs(text)) == [
        "Harbour News",
        "The ferry was late again on Monday morning, according to Dr. Okoye, who had waited since dawn.",
        "It left at noon.",
    ]


@pytest.fixture
def files(tmp_path):
    def write(hard, easy):
        (tmp_path / "hard.txt").write_text(hard, encoding="utf-16")
        (tmp_path / "easy.txt").write_text(easy, encoding="utf-8")
        return tmp_path / "hard.txt", tmp_path / "easy.txt"

    return write


def test_json_has_indices_and_texts(cli, files):
    status, out, _ = cli("align", *files(" ".join(HARD), " ".join(EASY)), "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert (status, [(record["complex"], record["simple"]) for record in records]) == (0, LINKS)
    assert (records[0]["complex_text"], records[0]["simple_text"]) == (HARD[0], " ".join(EASY[:2]))


def test_sentences_end_where_a_reader_would_end_them(cli, files):
    sentences = ["Dr. Okoye paid $4.50.", "We left.", "“Shut the gate.”", "Nobody moved."]
    sentences.append("Bring fruit, e.g. plums, for lunch.")
    out = cli("align", *files(" ".join(sentences), " ".join(sentences)), "--json")[1]
    assert [json.loads(line)["simple_text"] for line in out.splitlines()] == sentences


def test_with_lines_an_index_is_a_line(cli, files):
    record = json.loads(cli("align", *files(f"\n\n{HARD[5]}\n", EASY[4]), "--lines", "--json")[1])
    assert (record["complex"], record["simple"]) == ([2], [0])


def test_the_view_shows_every_sentence_once_as_plain_text(cli, files, monkeypatch):
    monkeypatch.setenv("COLUMNS", "220")
    easy = ["[bold]Look[/red] at :owl: this.", *EASY]
    status, out, _ = cli("align", *files("\n".join(HARD), "\n".join(easy) + "\x1b[2J"), "--lines")
    assert status == 0 and "\x1b" not in out
    assert [out.count(sentence) for sentence in HARD + easy] == [1] * len(HARD + easy)


def test_an_empty_file_is_named(cli, files):
    status, _, error = cli("align", *files(HARD[0], " \n"))
    assert status == 2 and "easy.txt is empty" in error


def test_the_semantic_method_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(InputError, match=r"hf-s4\[semantic\]"):
        align(HARD, EASY, "semantic")


def test_the_command_loads_neither_torch_nor_datasets(files):
    command = [sys.executable, "-X", "importtime", "-m", "hf_s4", "align", *files(HARD[0], EASY[0])]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "numpy" in modules and not modules & {"torch", "datasets"}
