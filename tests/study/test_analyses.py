import pytest
import torch

from hf_s4.errors import InputError
from hf_s4.model.tokens import CPY
from hf_s4.study.choices import Confusion, copy_confusion, link_attention
from hf_s4.study.claims import check_claims
from hf_s4.study.decoding import decode
from hf_s4.study.forcing import batches
from hf_s4.study.links import LinkedPair
from hf_s4.study.oracle import oracle_scores, oracle_words
from hf_s4.study.variants import VARIANTS

# "the", "otter" and "." are copied, "big" and "ate" replace other words, and "a" has no link.
PAIR = LinkedPair(
    ["the", "huge", "otter", "gobbled", "up", "."],
    ["the", "big", "otter", "ate", "a", "."],
    [[0], [1], [2], [3, 4], [], [5]],
)


def always(model, word):
    """Make the softmax give one word at every step, and attention the first source word."""
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.zero_()
        model.decoder.output.bias[word] = 9
    return model


def test_the_oracle_writes_the_attended_word_only_where_attention_missed_a_link():
    assert oracle_words(PAIR, [0, 1, 2, 4, 0, 5]) == PAIR.target
    assert oracle_words(PAIR, [0, 2, 2, 1, 0, 6]) == ["the", "otter", "otter", "huge", "a"]


def test_oracle_scores_of_a_model_that_always_attends_to_the_first_word(tiny):
    model, tokenizer = tiny()
    scores = oracle_scores(always(model, CPY), tokenizer, [PAIR])  # "the the the the a the"
    assert scores.agreement == pytest.approx(100 / 5)
    assert scores.bleu_1 == pytest.approx(100 * 2 / 6)
    assert scores.rouge_l == pytest.approx(200 * 2 / (6 + 5))  # ROUGE leaves out the full stop


def test_links_are_normalised_for_each_target_word(tiny):
    [batch] = batches(*tiny(), [PAIR])
    assert link_attention(batch)[0, 2:5].tolist() == [[0, 0, 1, 0, 0, 0, 0], [0, 0, 0, 0.5, 0.5, 0, 0], [0] * 7]


@pytest.mark.parametrize("extended", [False, True])
@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("<cpy>", Confusion(copy_copy=3, copy_change=2)),
        ("ate", Confusion(change_copy=3, change_change=2, same_change=1)),
        ("the", Confusion(copy_copy=1, change_copy=2, change_change=2)),  # generating the linked word is a copy
    ],
)
def test_confusion_of_a_model_that_always_writes_one_word(tiny, extended, word, expected):
    model, tokenizer = tiny(extended)
    assert copy_confusion(always(model, tokenizer.get_vocab()[word]), tokenizer, [PAIR]) == expected


def test_padding_does_not_change_the_counts(tiny):
    model, tokenizer = tiny()
    short = LinkedPair(["fish"], ["fish"], [[0]])
    apart = zip(*(copy_confusion(model, tokenizer, [pair]) for pair in (short, PAIR)), strict=True)
    assert copy_confusion(model, tokenizer, [short, PAIR]) == tuple(map(sum, apart))


@pytest.mark.parametrize("analysis", [oracle_scores, copy_confusion])
def test_the_analyses_need_attention_and_links(tiny, analysis):
    with pytest.raises(InputError, match="attention"):
        analysis(*tiny(use_attention=False), [PAIR])
    with pytest.raises(InputError, match="word link"):
        analysis(*tiny(), [])


def test_decoding_keeps_the_order_and_counts_cpy(tiny):
    model, tokenizer = tiny()
    outputs = decode(always(model, CPY), tokenizer, ["otter ate a fish", "fish"])
    assert [text.split()[0] for text in outputs.texts] == ["otter", "fish"]
    assert outputs.cpy_share == 100
    assert decode(always(model, tokenizer.get_vocab()["ate"]), tokenizer, ["fish"]).cpy_share == 0


def test_claims_are_judged_by_their_intervals():
    perfect, fair, poor = "a b c d e f g h", "a b c d e f g x", "a x x x x x x x"
    texts = {**dict.fromkeys(VARIANTS, fair), "S4-attn": poor, "S4+gv+bce": perfect}
    outputs = {name: [text] * 12 for name, text in texts.items()}
    findings = check_claims([fair] * 12, outputs, [[perfect]] * 12)
    assert [finding.verdict for finding in findings] == [
        *("holds", "not shown", "not shown", "holds", "not shown", "holds"),
        *("falls, by under half", "reversed"),
    ]
    assert findings[-1].difference == pytest.approx(100 * (7 / 8 * 6 / 7 * 5 / 6 * 4 / 5) ** 0.25 - 100)
