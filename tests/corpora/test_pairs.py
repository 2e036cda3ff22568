from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4.corpora.articles import Article
from hf_s4.corpora.cleaning import sentences_of
from hf_s4.corpora.pairs import article_pairs
from hf_s4.corpora.splits import SPLITS, assign


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("WASHINGTON — Rain fell.", ["Rain fell."]),
        ("McALLEN, Texas (AP) -- “Rain fell.”", ["“Rain fell.”"]),
        ("RIO DE JANEIRO, Brazil—Rain fell.", ["Rain fell."]),
        ("NASA — the space agency — said no.", ["NASA — the space agency — said no."]),
        ("## Why now?\nA Wet Week\nRain fell.\n<img src='a.png'>", ["Rain fell."]),
        ("See [the map](https://example.org/a) if 2 < 3 > 1.", ["See the map if 2 < 3 > 1."]),
        ("Dr. Okoye paid $4.50. We left.", ["Dr. Okoye paid $4.50.", "We left."]),
        ("“Shut the gate.” Nobody moved.", ["“Shut the gate.”", "Nobody moved."]),
        ("Bring fruit, e.g. plums, for lunch.", ["Bring fruit, e.g. plums, for lunch."]),
        (
            "it is ( very ) old . it lies north.in may it froze .",
            ["it is (very) old.", "it lies north.", "in may it froze."],
        ),
        ("no full stop here", ["no full stop here"]),
        (["Given. As one.", "Two"], ["Given. As one.", "Two"]),
    ],
)
def test_cleaning(text, sentences):
    assert sentences_of(text) == sentences


def pairs(**levels):
    return list(article_pairs(Article("a", levels), method="flexible", threshold=None, all_levels=False, excluded=()))


@pytest.mark.parametrize(
    ("hard", "easy", "reason"),
    [
        ("Owls usually hunt at night.", "Owls hunt at night.", ""),
        ("Owls don’t hunt by day.", "owls don't hunt, by day", "identical"),
        ("Owls hunt nocturnally.", "Owls hunt.", "fragment"),
        ("Owls usually hunt in Z\ufffdrich.", "Owls hunt in Z\ufffdrich.", "garbled"),
        ("Barn owls hunt.", "Barn owls hunt and barn owls hunt and then barn owls hunt.", "lopsided"),
        ("Owls usually hunt at night.", "Stir the flour into the butter.", "unlinked"),
    ],
)
def test_why_a_pair_is_dropped(hard, easy, reason):
    assert [row["dropped"] for row in pairs(hard=[hard], easy=[easy])] == [reason]


def test_two_levels_with_the_same_sentence_give_one_pair():
    same = "Owls usually hunt at night."
    assert [row["dropped"] for row in pairs(a=same, b=same, c="Owls hunt at night.")] == ["", "duplicate"]


def test_an_article_over_the_limit_is_reported_and_skipped(caplog):
    assert pairs(hard=["Go on."] * 3001, easy=["Go on."] * 3001) == []
    assert "levels hard and easy of a" in caplog.text


def test_the_papers_article_counts():
    homes = assign(map(str, range(1911)), (70, 10, 20), 0)
    assert Counter(homes.values()) == {"train": 1337, "validation": 191, "test": 383}
    assert homes != assign(map(str, range(1911)), (70, 10, 20), 1)


@given(st.lists(st.text(), min_size=1, unique=True))
def test_splits_ignore_order_and_fill_from_the_first(names):
    homes = assign(names, (70, 10, 20), 0)
    assert homes == assign(reversed(names), (70, 10, 20), 0)
    assert set(homes.values()) == set(SPLITS[: len(names)])
    assert set(assign(names, (100, 0, 0), 0).values()) == {"train"}
