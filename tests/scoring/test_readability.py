import pytest

from hf_s4.scoring import flesch
from hf_s4.scoring.readability import Counts, count
from hf_s4.text.syllables import count_syllables, dictionary, guess_syllables


def test_punctuation_is_not_a_word():
    assert count("Aeries revived.") == count("Aeries , revived .") == Counts(sentences=1, words=2, syllables=4)


def test_the_formulas():
    result = flesch(["Aeries revived. Owls hunt at night."])
    assert result.score == pytest.approx(206.835 - 1.015 * 3 - 84.6 * 8 / 6)
    assert result.details["grade_level"] == pytest.approx(0.39 * 3 + 11.8 * 8 / 6 - 15.59)
    assert result.details["words_per_sentence"] == 3


def test_blank_texts_are_not_sentences():
    result = flesch(["", "Aeries revived.", " \t", "..."])
    assert result.score == flesch("Aeries revived.").score
    assert (result.details["sentences"], result.details["empty"]) == (1, 3)
    assert flesch([""]).score == Counts().flesch == 0


def test_counts_add_up_to_the_corpus_score():
    texts = ["Dr. Okoye paid $4.50. We left.", "Unquestionably complicated."]
    assert sum(map(count, texts), Counts()).flesch == flesch(texts).score


@pytest.mark.parametrize(
    ("word", "syllables"),
    [
        ("Business", 2),
        ("café", 2),
        ("didn’t", 2),
        ("well-meaning", 3),
        ("U.S.", 2),
        ("4,071.50", 1),
        ("21st", 1),
        ("Obafemwa's", 4),
        ("Zyrquex's", 3),
        ("XKCD", 4),
        ("λόγος", 1),
    ],
)
def test_syllables(word, syllables):
    assert count_syllables(word) == syllables


def test_the_spelling_rule_mostly_agrees_with_the_dictionary():
    known = dictionary()
    accuracy = sum(guess_syllables(word) == syllables for word, syllables in known.items()) / len(known)
    print(f"{accuracy:.1%} of {len(known):,} words")
    assert accuracy > 0.93
