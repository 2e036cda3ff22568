import math

import pytest
import torch

from hf_s4.model.batching import batch_sources, batch_targets, ended
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.model.losses import loss_terms
from hf_s4.model.network import Decoded
from hf_s4.model.tokens import BOS, CPY, EOS, UNK


def test_the_defaults_are_the_papers():
    config = S4Config()
    assert (config.hidden_size, config.encoder_layers, config.decoder_layers, config.embedding_size) == (512, 2, 2, 300)
    assert (config.dropout, config.max_source_words, config.learnt_embeddings) == (0.7, 50, 5000)
    assert (config.copy_objective, config.attention_guide, config.controls) == ("paper", 0, [])
    assert not (config.bidirectional or config.state_feeding or config.position_bias or config.output_tanh)


def worked_terms(model, tokenizer):
    """Source "the Zyr Oba <eos>", target "the Oba Quux <eos>", with every probability set by hand."""
    sources, targets = [ended(tokenizer.to_tokens("the Zyr Oba"))], [ended(tokenizer.to_tokens("the Oba Quux"))]
    the = tokenizer.convert_tokens_to_ids("the")
    p = torch.zeros(1, 4, 11)
    for step, chances in enumerate(
        [{the: 0.5, CPY: 0.4, UNK: 0.1}, {CPY: 0.8, UNK: 0.2}, {UNK: 0.25, CPY: 0.75}, {EOS: 0.9, CPY: 0.1}]
    ):
        p[0, step, list(chances)] = torch.tensor(list(chances.values()))
    a = torch.tensor([[[0.7, 0.1, 0.1, 0.1], [0.1, 0.6, 0.2, 0.1], [0.1, 0.2, 0.6, 0.1], [0.1, 0.1, 0.3, 0.5]]])
    source, target = batch_sources(sources, 11, "cpu"), batch_targets(sources, targets, 11, "cpu")
    return loss_terms(Decoded(p.log(), a.log(), None), source, target, model.config)


def test_the_papers_loss_equals_a_worked_value(tiny):
    terms = worked_terms(*tiny())
    # Targets: the word itself, cpy (only the source has it), unknown, the end.
    assert terms["cross_entropy"] == pytest.approx(-math.log(0.5 * 0.8 * 0.25 * 0.9))
    # z is 1, 0, 0, 1: steps 2 and 3 attend to a different unknown word, though it has the target's id.
    assert terms["copy_bce"] == pytest.approx(-math.log(0.4 * 0.2 * 0.25 * 0.1))
    assert terms["guide"] == pytest.approx(-math.log(0.7 * 0.2 * 0.5))
    assert (terms["words"], terms["cpy"]) == (4, 2)


@pytest.mark.parametrize(
    ("objective", "likelihood"),
    [
        ("marginal", (0.5 + 0.4 * 0.7) * (0.8 * 0.2) * 0.25 * (0.9 + 0.1 * 0.5)),
        ("linked", 0.4 * 0.8 * 0.25 * 0.1),
    ],
)
def test_the_extended_losses_equal_worked_values(tiny, objective, likelihood):
    terms = worked_terms(*tiny(extended=True, copy_objective=objective))
    assert terms["cross_entropy"] == pytest.approx(-math.log(likelihood))


def test_forward_follows_the_papers_equations(tiny):
    model, tokenizer = tiny()
    encoder, decoder = model.encoder, model.decoder
    words = torch.tensor(tokenizer("the otter ate").input_ids)
    vectors = encoder.embedding.weight[words.clamp(max=11)].clone()
    vectors[1] = model.table.codes[0].float()  # "otter" is frozen
    memory = encoder.rightward[1](encoder.rightward[0](encoder.projection(vectors))[0])[0]
    first_state = decoder.bridge(memory[-1]).view(2, 7)
    state = decoder.gru(decoder.projection(decoder.embedding.weight[[BOS]]), first_state)[0][0]
    context = (memory @ state).softmax(0) @ memory
    torch.testing.assert_close(model(words[None]).logits[0, 0], decoder.output(torch.cat([context, state])))


def test_the_frozen_table_is_no_parameter(tiny):
    model, tokenizer = tiny()
    model(**tokenizer("the otter", text_target="the fish", return_tensors="pt")).loss.backward()
    assert not list(model.table.parameters())
    assert model.table.codes.grad is None
    assert all(parameter.grad is not None for parameter in model.parameters())


@pytest.mark.parametrize("extended", [False, True])
def test_padding_does_not_change_the_loss(tiny, extended):
    model, tokenizer = tiny(extended)
    sources, targets = ["the big otter ate a fish, Zyr.", "a fish", ""], ["Zyr ate.", "the fish is a big fish", "a"]
    together = model(**tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")).terms
    alone = [
        model(**tokenizer(s, text_target=t, return_tensors="pt")).terms for s, t in zip(sources, targets, strict=True)
    ]
    for name in ("cross_entropy", "copy_bce", "guide", "words"):
        torch.testing.assert_close(together[name], sum(terms[name] for terms in alone))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format_version": 99}, "format version 99"),
        ({"dropout": 1.5}, "dropout"),
        ({"copy_objective": "linked"}, "attention_guide"),
        ({"use_attention": False, "position_bias": True}, "need attention"),
        ({"levels": {"medium": [{"length": 1}]}}, "exactly the controls"),
    ],
)
def test_a_bad_config_names_its_fault(fields, message):
    with pytest.raises(ValueError, match=message):
        S4Config(**fields)
