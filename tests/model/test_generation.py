import pytest
import torch
from transformers import GenerationConfig

from hf_s4.model.batching import Target
from hf_s4.model.greedy import greedy
from hf_s4.model.tokens import CPY, PAD

SENTENCES = ["The big otter ate a fish, Zyrquell.", "Obafemwa ate.", "", "a fish is a fish is a fish, the otter ate"]
either_model = pytest.mark.parametrize("extended", [False, True])


def texts(model, tokenizer, sentences, **options):
    ids = model.generate(**tokenizer(sentences, padding=True, return_tensors="pt"), **options)
    return tokenizer.batch_decode(ids, skip_special_tokens=True)


def details(model, tokenizer, sentences, **options):
    inputs = tokenizer(sentences, padding=True, return_tensors="pt")
    return model.generate(**inputs, return_dict_in_generate=True, **options)


@pytest.mark.parametrize("feeding", [True, False])
def test_the_copied_word_is_fed_and_not_cpy(tiny, feeding):
    model, tokenizer = tiny(copy_feeding=feeding)
    model.decoder.output.bias.data[CPY] = 50
    fed = []
    model.decoder.register_forward_pre_hook(lambda _, arguments: fed.append(arguments[2].words.item()))
    found = details(model, tokenizer, ["otter fish big"], max_new_tokens=3, min_new_tokens=3, suppress_tokens=[])
    position = found.copy_positions[0, 0]
    assert position >= 0
    assert position == found.attention[0, 0].argmax()
    assert fed[1] == (tokenizer("otter fish big").input_ids[position] if feeding else CPY)


def test_without_attention_nothing_is_copied(tiny):
    model, tokenizer = tiny(use_attention=False)
    model.decoder.output.bias.data[CPY] = 5
    found = details(model, tokenizer, SENTENCES, max_new_tokens=5)
    assert (found.copy_positions == -1).all()
    assert (found.words != CPY).all()


@either_model
def test_a_beam_of_one_equals_greedy(tiny, extended, monkeypatch):
    from transformers.generation import GenerationMode

    model, tokenizer = tiny(extended)
    expected = texts(model, tokenizer, SENTENCES, max_new_tokens=8)
    # transformers runs greedy search for num_beams=1, so ask for its beam search outright.
    monkeypatch.setattr(GenerationConfig, "get_generation_mode", lambda *_: GenerationMode.BEAM_SEARCH)
    found = details(model, tokenizer, SENTENCES, max_new_tokens=8, num_beams=1, early_stopping=True)
    assert found.beam_indices is not None
    assert tokenizer.batch_decode(found.sequences, skip_special_tokens=True) == expected


@either_model
@pytest.mark.parametrize("options", [{}, {"num_beams": 3, "max_new_tokens": 9}])
def test_a_sentence_decodes_the_same_alone_and_padded(tiny, extended, options):
    model, tokenizer = tiny(extended)
    alone = [texts(model, tokenizer, [sentence], **options)[0] for sentence in SENTENCES]
    assert texts(model, tokenizer, SENTENCES, **options) == alone


@either_model
def test_the_fast_loop_equals_generate(tiny, extended):
    model, tokenizer = tiny(extended)
    found = details(model, tokenizer, SENTENCES)
    sources = model.read_tokens(tokenizer(SENTENCES, padding=True, return_tensors="pt").input_ids)
    with torch.no_grad():
        fast = greedy(model.stepper(), model.encode(sources))
    for row, hypothesis in enumerate(fast):
        real = found.words[row] != PAD
        assert hypothesis.words == found.words[row][real].tolist()
        assert hypothesis.positions == found.copy_positions[row][real].tolist()
        assert hypothesis.log_probability == pytest.approx(found.sequences_scores[row].item(), abs=1e-3)


def test_the_aside_bias_lowers_attention_to_a_mark_only_when_it_is_next(tiny):
    plain, tokenizer = tiny(True)
    biased, _ = tiny(True, aside_bias=3, aside_marks=tokenizer.convert_tokens_to_ids([","]))
    for sentence, fall in ((", otter", 3), ("otter ,", 0)):
        before, after = (details(m, tokenizer, [sentence]).attention[0, 0].log() for m in (plain, biased))
        torch.testing.assert_close(before[:2] - before[2] - torch.tensor([fall, 0]), after[:2] - after[2])


@pytest.mark.parametrize(
    "off",
    [
        {"aside_bias": 3, "aside_marks": [5, 6, 10]},
        {"position_bias": False, "state_feeding": False, "bidirectional": False},
    ],
)
def test_the_numpy_loop_for_one_sentence_equals_generate(tiny, off, monkeypatch):
    model, tokenizer = tiny(True, decoder_layers=1, **off)
    found = details(model, tokenizer, SENTENCES)
    assert {-1, 0} <= set(found.copy_positions[found.words != PAD].clamp(max=0).tolist())
    sources = model.read_tokens(tokenizer(SENTENCES, padding=True, return_tensors="pt").input_ids)
    with torch.no_grad():
        padded = model.encode(sources)
        monkeypatch.setattr(torch.nn.GRU, "forward", None)
        for row, source in enumerate(sources):
            real = found.words[row] != PAD
            for encoded in (model.encode([source]), padded.rows(torch.tensor([row]))):
                words, positions, score = greedy(model.stepper(), encoded)[0]
                assert (words, positions) == (found.words[row][real].tolist(), found.copy_positions[row][real].tolist())
                assert score == pytest.approx(found.sequences_scores[row].item(), abs=1e-3)


@either_model
def test_stepping_sees_what_training_sees(tiny, extended):
    model, tokenizer = tiny(extended)
    found = details(model, tokenizer, SENTENCES[:1], min_new_tokens=6, max_new_tokens=6)
    encoded = model.encode(model.read_tokens(tokenizer(SENTENCES[:1], return_tensors="pt").input_ids))
    forced = model.teacher_force(encoded, Target(found.words, found.slots, found.copy_positions))
    torch.testing.assert_close(forced.log_attention.exp(), found.attention)


@either_model
def test_an_n_best_list_has_no_duplicates(tiny, extended):
    found = texts(*tiny(extended), SENTENCES[3:], num_beams=3, num_return_sequences=3, max_new_tokens=6)
    assert len(set(found)) == 3


@either_model
def test_blocking_sees_words_wherever_they_were_copied_from(tiny, extended):
    found = details(*tiny(extended), ["Zyr Zyr Zyr fish fish"], no_repeat_ngram_size=1, max_new_tokens=7)
    words = found.words[0][found.words[0] != PAD].tolist()
    assert len(words) == len(set(words)) > 1


def test_sampling_varies_and_never_writes_a_special_token(tiny):
    found = texts(*tiny(), SENTENCES[:1], do_sample=True, num_return_sequences=8, max_new_tokens=8)
    assert len(set(found)) > 4
    assert not any("<" in text for text in found)


def test_scores_and_attention_line_up_with_the_steps(tiny):
    found = details(*tiny(True), SENTENCES[:1], max_new_tokens=4, output_scores=True, output_attentions=True)
    for step, slot in enumerate(found.slots[0]):
        torch.testing.assert_close(found.scores[step][0, slot], found.word_scores[0, step])
        torch.testing.assert_close(found.cross_attentions[step][0][0, 0, 0], found.attention[0, step])


def test_a_generation_config_is_followed_and_left_as_it_was(tiny):
    model, tokenizer = tiny()
    config = GenerationConfig(num_beams=2, num_return_sequences=2, max_new_tokens=3)
    assert len(texts(model, tokenizer, SENTENCES, generation_config=config)) == 8
    assert not config.return_dict_in_generate


def test_unsupported_options_and_controls_are_named(tiny):
    with pytest.raises(ValueError, match="encoder_repetition_penalty"):
        texts(*tiny(), SENTENCES, encoder_repetition_penalty=1.2)
    with pytest.raises(ValueError, match="unknown control 'size'"):
        texts(*tiny(True), SENTENCES, controls={"size": 1})
