import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4 import align
from hf_s4.alignment.paper import best_path
from hf_s4.text.words import words
from tests.alignment import plain_paper

# So few words make repeated n-grams, clipping and ties common.
sentences = st.lists(st.sampled_from(["a", "b", "C", "c", "d,"]), max_size=9).map(" ".join)
documents = st.lists(sentences, min_size=1, max_size=4)


@given(documents, documents, st.sampled_from([0.0, 0.0, -5.0, 12.0]))
def test_the_optimum_is_the_plain_versions(hard, easy, gamma):
    assert best_path(hard, easy, gamma)[0] == pytest.approx(plain_paper.optimum(hard, easy, gamma))


@given(documents, documents)
def test_backtracking_gives_ordered_links_that_earn_the_optimum(hard, easy):
    optimum, links = best_path(hard, easy)
    for side in ("complex", "simple"):
        indices = [index for link in links for index in getattr(link, side)]
        assert indices == sorted(set(indices))
    for link in links:
        c, *s = (words(text.lower()) for text in [hard[link.complex[0]], *(easy[j] for j in link.simple)])
        expected = plain_paper.one_to_one(c, *s) if len(s) == 1 else max(plain_paper.splits(c, *s)) / 2
        assert link.score == pytest.approx(expected)
    assert sum(link.score * len(link.simple) for link in links) == pytest.approx(optimum)


@pytest.mark.parametrize("step", [1, -1])
def test_a_split_is_found_in_either_order(step):
    easy = ["The river rose at night.", "Farmers moved their sheep uphill."][::step]
    [link] = align(["The river rose at night; farmers moved their sheep uphill."], easy, "paper")
    assert (link.complex, link.simple, link.score) == ([0], [0, 1], pytest.approx(100))


def test_a_weak_link_needs_a_lower_threshold():
    hard, easy = ["The committee postponed its decision until spring."], ["They will decide in spring."]
    assert align(hard, easy, "paper") == []
    assert 0 < align(hard, easy, "paper", threshold=0)[0].score < 15
