import pytest
from hypothesis import given
from hypothesis import strategies as st

from hf_s4.model.substitutes import Substitute, Substitutes
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import CPY, EOS, UNK, written_tokens
from hf_s4.model.words import split_words

SUBSTITUTES = Substitutes(
    [
        Substitute("enormous", "huge", "adjective"),
        Substitute("prior to", "before", "preposition"),
        Substitute("primary", "main", "adjective", not_before=("school",)),
        Substitute("prior to launch", "prior to launch", "any"),
    ]
)
TOKENIZER = S4Tokenizer(words=["the", "a", ".", ",", "it", "Oslo", "huge", "known", "is"], substitutes=SUBSTITUTES)


@given(st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from(' .,"aT<>')))
def test_ids_give_the_text_back(text):
    assert TOKENIZER.decode(TOKENIZER(text).input_ids, skip_special_tokens=True) == " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dr. Okoye's 2.5 mg, i.e. -3.", ["Dr.", "Okoye", "'s", "2.5", "mg", ",", "i.e.", "-3", "."]),
        ("See https://a.org/x_(y), or `a b`.", ["See", "https://a.org/x_(y)", ",", "or", "`a b`", "."]),
        ("Don't mail jo@a.org.", ["Don't", "mail", "jo@a.org", "."]),
        ("It is vitamin C.", ["It", "is", "vitamin", "C", "."]),
    ],
)
def test_words(text, words):
    assert [word.text for word in split_words(text)] == words


def test_typed_special_tokens_stay_text():
    ids = TOKENIZER("the <cpy> <eos>").input_ids
    assert CPY not in ids
    assert ids.count(EOS) == 1


def test_unknown_words_share_an_id_but_not_an_identity():
    first, second, again = TOKENIZER.to_tokens("Zyrquell Obafemwa ZYRQUELL")
    assert first.id == second.id == UNK
    assert first.identity == again.identity != second.identity


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("an enormous win prior to lunch", ["huge", "before"]),
        ("an enormous, or huge, win", []),
        ("the primary school prior to launch", []),
        ('the "enormous win" of Enormous Ltd', []),
    ],
)
def test_offers(text, offered):
    offers = SUBSTITUTES.offers([word.text for word in split_words(text)])
    assert [offer.options[0].simple for offer in offers] == offered


def test_only_sources_hold_offers():
    batch = TOKENIZER("an enormous win", text_target="an enormous win")
    huge = TOKENIZER.convert_tokens_to_ids("huge")
    assert huge in batch.input_ids
    assert huge not in batch.labels


@pytest.mark.parametrize(
    ("source", "steps", "expected"),
    [
        ("It is an enormous win.", [0, 1, 2, 4, 5, 6], "It is a huge win."),
        ("Prior to lunch, we left.", [2, 3, 4, 5, 6, 7], "Before lunch, we left."),
        ("After lunch, Al left.", [3, 4, 0, 1, 5], "Al left after lunch."),
        ("Al likes the U.S., which is big.", [0, 1, 2, 3, ".", "it", 6, 7, 8], "Al likes the U.S. It is big."),
        ('Al (a cook) said "hi".', [0, 5, 6, 7, 8, 9], 'Al said "hi".'),
        ("McCoy is here", ["it", "is", "oslo", "."], "It is Oslo."),
        ("We like The Hague", [0, 1, "the", 3], "We like The Hague"),
    ],
)
def test_seams_are_ordinary_english(source, steps, expected):
    tokens = TOKENIZER.to_tokens(source)
    words = [tokens[step].id if isinstance(step, int) else TOKENIZER.convert_tokens_to_ids(step) for step in steps]
    positions = [step if isinstance(step, int) else -1 for step in steps]
    assert TOKENIZER.to_text(written_tokens(tokens, words, positions)) == expected
