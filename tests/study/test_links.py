import pytest

from hf_s4.errors import InputError
from hf_s4.study.forcing import in_model_words
from hf_s4.study.links import LinkedPair, automatic_links, read_links

PAIR = LinkedPair(["a", "big", "otter"], ["an", "otter", "!"], [[0], [1, 2], []])


@pytest.mark.parametrize(
    "content",
    [
        "0:0\ta big otter\tN/A\tan otter !\tN/A\t1\t1\t0-0 2-1 1-1\t\t\n",
        "links\tcomplex\tsimple\r\n0-0 2-1 1-1\ta big otter\tan otter !\r\n",
    ],
)
def test_multimwa_and_headed_tables_give_each_target_words_sources(tmp_path, content):
    (tmp_path / "links.tsv").write_text(content)
    assert read_links(tmp_path / "links.tsv") == [PAIR]


@pytest.mark.parametrize(
    ("links", "message"), [("0-0 2-0", "line 2: '2-0' is not a link"), ("0:0", "'0:0'"), ("", "no word links")]
)
def test_bad_links_are_named(tmp_path, links, message):
    (tmp_path / "links.tsv").write_text(f"complex\tsimple\tlinks\na b\tc\t{links}\n")
    with pytest.raises(InputError, match=message):
        read_links(tmp_path / "links.tsv")


def test_multimwa_is_read_cell_for_cell(shared_data):
    path = shared_data / "multimwa" / "wiki-dev.tsv"
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    found = [(pair.source, pair.target, sum(map(len, pair.links))) for pair in read_links(path)]
    assert found == [(row[1].split(), row[3].split(), len(set(row[7].split()))) for row in rows]


def test_automatic_links_join_equal_words_and_lone_replacements():
    [pair] = automatic_links([("The huge otter quickly consumed fish.", "the big otter ate fish.")])
    assert pair.links == [[0], [1], [2], [], [5], [6]]


def test_links_follow_words_that_the_model_splits():
    pair = LinkedPair(["it", "'s", "5%", "up"], ["5%", "(more)"], [[2], [3]])
    assert in_model_words(pair) == LinkedPair(
        ["it", "'s", "5", "%", "up"], ["5", "%", "(", "more", ")"], [[2], [3], [4], [4], [4]]
    )
