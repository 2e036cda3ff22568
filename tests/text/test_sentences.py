import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4.text.sentences import sentence_spans, split_sentences
from hf_s4.text.words import words


@pytest.mark.parametrize(
    "marked",  # | stands at each boundary
    [
        "Dr. Okoye paid $4.50.| We left.",
        "“Shut the gate.”| Nobody moved.",
        "Bring fruit, e.g. plums, for lunch.",
        "One city, i.e. Oslo, was cold.| It had 3.5 m of snow, approx. 11 ft. in all.",
        "J. K. Rowling met the U.S. Senate at 9 a.m. on Jan. 5.| So did I.| She lives in the U.K.| He does not.",
        "See Fig. 2 and No. 5.| The answer is no.| Jones et al. (2019) agree.",
        "They sell nuts, figs, etc. in St. Louis.| It is on Main St.| The shop is small.",
        'He said, "Go now.| It is late."| We went.',
        '"Why?" she asked.| "Why not?" Tom said.| Really?!| Yes.',
        'She saw "Mamma Mia! Here We Go Again" on Yahoo! Movies.| It was long... but good.',
        "It fell (see p. 4. It is short) in May.| (We checked.)| Prices rose.[1]| Wages did not.",
        "1. Open example.com in v2.1.| iPhones work too.",
        "It rained.|We left.",
        "It wraps\nhere.|\nA title|\n \nText",
        "he lived in the u.s. state of ohio .| he died at 5 p.m. on oct. 3 .| -lrb- it rained . -rrb-| all left .",
        "it rained.| dr. li left the u.s.| she came back.",
        "He said , `` It is late . ''| `` Go , '' she said .| A stray `` mark .| It ends .",
        "你好。|再见。",
    ],
)
def test_boundaries(marked):
    assert split_sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@given(st.lists(st.sampled_from([*"aA1 .!?\"'()\n\t…é", "Dr.", "The ", " . ", "-RRB-", "''", "\n\n"]), max_size=30))
def test_spans_hold_all_the_text_once(pieces):
    text = "".join(pieces)
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_words():
    text = "The U.S. didn’t pay $4,000.50 — a well-known café, (sadly)!"
    assert words(text) == ["The", "U.S.", "didn’t", "pay", "4,000.50", "a", "well-known", "café", "sadly"]
    assert words(" ... _ ") == []
