"""Where a model looks as it writes each word of one sentence."""

from collections.abc import Mapping

import torch

from hf_s4.errors import InputError
from hf_s4.model.batching import batch_targets, ended
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import EOS, OPTION_REST, Token, write_ids, written_tokens
from hf_s4.model.words import split_words
from hf_s4.study.heat_map import END, Attention, heat_map

MAX_WORDS = 200


def attention_map(
    model: S4Model,
    tokenizer: S4Tokenizer,
    sentence: str,
    simplified: str | None = None,
    *,
    level: str = "medium",
    controls: Mapping[str, float] | None = None,
) -> str:
    """`trace_attention` drawn as a heat map: one self-contained SVG element, with all text escaped."""
    return heat_map(trace_attention(model, tokenizer, sentence, simplified, level=level, controls=controls))


@torch.no_grad()
def trace_attention(
    model: S4Model,
    tokenizer: S4Tokenizer,
    sentence: str,
    simplified: str | None = None,
    *,
    level: str = "medium",
    controls: Mapping[str, float] | None = None,
) -> Attention:
    """The attention along the network's own output, before any guard, with the level's first control values.

    Given `simplified`, the model is led along that text instead, and a word counts as copied if `diff` links it.
    """
    if not model.config.use_attention:
        raise InputError("this model has no attention to show")
    if not sentence.strip():
        raise InputError("the sentence is empty")
    for text, limit in ((sentence, MAX_WORDS), (simplified or "", 3 * MAX_WORDS)):
        if len(text) > 100 * limit or len(split_words(text)) > limit:
            raise InputError(f"the text is too long for an attention map: give one sentence of up to {limit} words")
    source = ended(tokenizer.to_tokens(sentence))
    values = {**model.config.candidates(level)[0], **(controls or {})}
    if simplified is None:
        ids = torch.tensor([write_ids(source, tokenizer.vocab_size)], device=model.device)
        found = model.generate(ids, controls=values, return_dict_in_generate=True)
        words, positions, weights = found.words[0].tolist(), found.copy_positions[0].tolist(), found.attention[0]
        output = written_tokens(source, words, positions)
        simplified = tokenizer.to_text(output)
        output += [Token(EOS)] * (EOS in words)
    else:
        output = ended(tokenizer.to_tokens(simplified, offers=False))
        target = batch_targets([source], [output], model.config.output_vocab_size, model.device)
        log_attention = model.teacher_force(model.encode([source], values), target).log_attention
        assert log_attention is not None
        positions, weights = target.links[0].tolist(), log_attention[0].exp()

    def spelt(tokens: list[Token]) -> list[str]:
        return [END if token.id == EOS else tokenizer.spell(token) for token in tokens]

    return Attention(
        text=simplified,
        source=spelt(source),
        offered=[token.role >= OPTION_REST for token in source],
        output=spelt(output),
        copied_from=positions[: len(output)],
        weights=weights[: len(output)].tolist(),
    )
