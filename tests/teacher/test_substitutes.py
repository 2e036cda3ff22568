import json
from collections import Counter

import pytest

pytest.importorskip("lemminflect")

from hf_s4.model.facts import kind_of
from hf_s4.model.substitutes import MAX_OPTIONS
from hf_s4.model.words import split_words
from hf_s4.teacher.substitutes import build_substitutes


@pytest.fixture(scope="module")
def table():
    return build_substitutes()


def offered(table, text):
    offers = table.offers([word.text for word in split_words(text)])
    return {(option.simple, option.kind) for offer in offers for option in offer.options}


@pytest.mark.parametrize(
    ("text", "simple", "kind"),
    [
        ("commences", "starts", "VBZ"),
        ("purchased", "bought", "VBD"),
        ("undertaken", "carried out", "VBN+obj"),
        ("participating in", "taking part in", "VBG"),
        ("utilised", "used", "VBN"),
        ("individuals", "people", "noun"),
        ("infants", "babies", "noun"),
        ("were situated near", "were near", "any"),
        ("more difficult", "harder", "any"),
        ("marred", "spoiled", "VBD+obj"),
        ("went on to become", "later became", "any"),
        ("three consecutive seasons", "seasons in a row", "any"),
    ],
)
def test_lemmas_are_expanded_to_their_forms(table, text, simple, kind):
    assert (simple, kind) in offered(table, text)


def test_an_active_verb_has_no_past_participle(table):
    assert offered(table, "it received praise") == {("got", "VBD+obj")}


@pytest.mark.parametrize(
    ("allowed", "barred"),
    [
        ("they demolished houses", "they demolished it"),
        ("a rapid rise", "a more rapid rise"),
        ("the primary reason", "the primary school"),
        ("she has hypertension", "it is called hypertension"),
        ("the sequel was released on time", "he was released on bail"),
        ("within the park", "within 32 miles"),
        ("a film of the war", "a film of oil"),
        ("certain birds", "a certain bird"),
    ],
)
def test_neighbors_bar_a_substitute(table, allowed, barred):
    assert offered(table, allowed)
    assert not offered(table, barred)


def test_no_phrase_has_more_options_than_the_model_sees(table):
    assert [hard for hard, count in Counter(e.hard for e in table.entries).items() if count > MAX_OPTIONS] == []


def test_no_option_hides_behind_another_of_its_kind(table):
    uses = Counter((entry.hard, entry.kind) for entry in table.entries if not entry.kind.startswith("clause"))
    assert [use for use, count in uses.items() if count > 1] == []


def test_no_entry_touches_a_negation_a_number_or_a_name(table):
    def facts(phrase):
        return [word.text for word in split_words(phrase) if kind_of(word.text, may_be_name=True)]

    assert [entry for entry in table.entries if facts(entry.hard) != facts(entry.simple)] == []


def test_no_table_notation_is_left_in_an_entry(table):
    for entry in table.entries:
        assert not set("{}|@=") & set("".join([entry.hard, entry.simple, *entry.not_after, *entry.not_before]))


def test_a_substitute_that_holds_very_never_follows_it(table):
    adjectives = [entry for entry in table.entries if entry.kind == "adjective" and entry.simple.startswith("very ")]
    assert adjectives
    assert [entry.hard for entry in adjectives if "very" not in entry.not_after] == []


def test_the_table_stays_small_enough_to_ship_in_a_checkpoint(table):
    assert len(json.dumps([entry._asdict() for entry in table.entries])) < 3_000_000
