import sys
from xml.etree import ElementTree

import pytest

import hf_s4
from hf_s4.demo import views
from hf_s4.demo.backend import MAX_CHARACTERS
from hf_s4.model.rewrite import Fact, Rewrite
from hf_s4.quality import Estimate, Rating

ESTIMATE = Estimate(Rating("good", 0.9), Rating("bad", 0.125), Rating("ok", 0.5), Rating("bad", 0.2), ("a lost year",))


def parse(html):
    return ElementTree.fromstring(f"<root>{html}</root>")


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def test_changes_mark_words_and_list_facts_and_ratings():
    rewrite = Rewrite("We purchased plums in 1924.", "We bought plums.", (Fact("number", "1924"),), ("no verb",))
    kept = Rewrite("Owls hunt.", "Owls hunt.")
    changed, same = parse(views.changes([views.Rated(rewrite, ESTIMATE), views.Rated(kept, None)])).iter("li")
    assert [mark.text for mark in changed.iter("del")] == ["purchased", "in 1924"]
    assert [mark.text for mark in changed.iter("ins")] == ["bought"]
    assert [chip.text for chip in changed.iter("span")] == ["good 0.90", "bad 0.12", "ok 0.50", "bad 0.20"]
    assert all(note in text_of(changed) for note in ("number “1924”", "no verb", "a lost year"))
    assert text_of(same) == "Owls hunt. unchanged"


def test_markup_is_escaped_wherever_a_text_is_shown():
    markup = '<img src="x"/>&amp;'
    rewrite = Rewrite(f"Old {markup}", f"{markup} new", (Fact("name", markup),), (markup,), markup)
    tree = parse(views.changes([views.Rated(rewrite, ESTIMATE)]) + views.message(markup))
    assert tree.find(".//img") is None
    assert text_of(tree).count(markup) == 5


def test_readability_gives_hand_worked_figures_and_their_direction():
    tree = parse(views.readability([Rewrite("Owls hunt mice and bats eat moths.", "Owls hunt mice. Bats eat moths.")]))
    # Every word has one syllable: 206.835 - 84.6 - 1.015 * (7, then 3).
    figures = ["115.1 → 119.2", "-1.1 → -2.6", "7.0 → 3.0", "1 of 1", "0"]
    assert list(map(text_of, tree.iter("span"))) == figures
    assert [figure.get("class") for figure in tree.iter("b")][:3] == ["easier"] * 3


def test_the_page_shows_what_the_library_gives(backend):
    text = "# Plums\n\nThe committee subsequently purchased approximately 40 plums.\n\n```\nutilize()\n```\n"
    result = backend.simplify(text, "light")
    assert result.text == hf_s4.simplify(text, "light")
    assert len(list(parse(result.changes).iter("li"))) == len(result.rewrites)
    assert "committee" in text_of(parse(backend.attention(result.rewrites[-1], "light")))


@pytest.mark.parametrize(
    ("text", "message"),
    [(" \n", "paste"), ("```\ncode\n```", "no prose"), ("a" * (MAX_CHARACTERS + 1), "--input")],
    ids=["blank", "code", "long"],
)
def test_a_text_that_cannot_be_simplified_gets_a_message(backend, text, message):
    assert message in backend.simplify(text, "medium").readability


def test_a_very_long_sentence_gets_a_message_in_place_of_a_map(backend):
    assert "too long" in backend.attention(Rewrite("word " * 300, "word"), "medium")


def test_the_command_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "gradio", None)
    status, _, errors = cli("demo")
    assert (status, "hf-s4[demo]" in errors) == (2, True)
