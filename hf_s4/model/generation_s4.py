"""Stock `generate()` for S4: it searches over slots, and the result is turned back into tokenizer ids."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import GenerationMixin
from transformers.utils import ModelOutput

from .network import Encoded
from .tokens import BOS, EOS, PAD, Token, write_ids, written_tokens

# These look words up by tokenizer id, which a copied word does not have while it is being chosen.
_UNSUPPORTED = ("assistant_model", "prompt_lookup_num_tokens", "encoder_repetition_penalty", "streamer",
                "encoder_no_repeat_ngram_size", "decoder_input_ids", "encoder_outputs")  # fmt: skip


def output_limit(source_length: int) -> int:
    """The most words that an output may have, unless the caller says otherwise."""
    return 2 * source_length + 10


@dataclass
class S4GenerateOutput(ModelOutput):
    """N sequences of T steps. A step writes one word, which `sequences` may spell with several ids."""

    sequences: Tensor | None = None  # (N, ids) for `tokenizer.batch_decode`
    words: Tensor | None = None  # (N, T) each step's word id; PAD after the end
    copy_positions: Tensor | None = None  # (N, T) an index into `tokenizer.to_tokens(source)`, or -1 if generated
    attention: Tensor | None = None  # (N, T, S)
    word_scores: Tensor | None = None  # (N, T) each step's log-probability; 0 after the end
    sequences_scores: Tensor | None = None  # (N,) the beam score, or else the sum of `word_scores`
    slots: Tensor | None = None  # (N, T) each step's index into `scores`
    scores: tuple[Tensor, ...] | None = None  # as transformers gives them, over slots
    logits: tuple[Tensor, ...] | None = None
    cross_attentions: tuple[tuple[Tensor, ...], ...] | None = None
    beam_indices: Tensor | None = None


class S4GenerationMixin(GenerationMixin):
    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    def prepare_inputs_for_generation(self, input_ids: Tensor, **kwargs: Any) -> dict[str, Any]:
        return {"encoder_outputs": kwargs["encoder_outputs"], "cache": kwargs.get("cache"), "slots": input_ids[:, -1:]}

    @torch.no_grad()
    def generate(self, inputs: Tensor | None = None, generation_config: Any = None, **kwargs: Any) -> Any:
        """`GenerationMixin.generate`, with `controls` as in `forward`. Lengths count words, not ids."""
        for name in _UNSUPPORTED:
            if kwargs.get(name) is not None:
                raise ValueError(f"S4's generate() does not support {name}")
        input_ids = kwargs.pop("input_ids", inputs)
        kwargs.pop("labels", None)
        sources = self.read_tokens(input_ids, kwargs.pop("attention_mask", None))
        encoded = self.encode(sources, kwargs.pop("controls", None))

        def setting(name: str) -> Any:
            given = (kwargs.get(name), getattr(generation_config, name, None), getattr(self.generation_config, name))
            return next((value for value in given if value is not None), None)

        limits = None
        if setting("max_length") is None and setting("max_new_tokens") is None:
            limits = [output_limit(len(source)) for source in sources]
            kwargs["max_new_tokens"] = max(limits)
        wants_details = setting("return_dict_in_generate")
        kwargs["return_dict_in_generate"] = True
        if generation_config is not None:  # transformers wants a configuration or arguments, not both
            generation_config = type(generation_config).from_dict(generation_config.to_dict())
            kwargs = generation_config.update(**kwargs)
        # The search repeats the encoder's output in place, so it gets a copy.
        found = super().generate(input_ids, generation_config, encoder_outputs=Encoded(**encoded), **kwargs)

        slots = found.sequences[:, 1:]
        owner = torch.arange(len(sources), device=slots.device).repeat_interleave(len(slots) // len(sources))
        slots = slots.masked_fill((slots == EOS).cumsum(1) - (slots == EOS).long() > 0, PAD)
        if limits is not None:  # a sentence's limit must not depend on its batch
            steps = torch.arange(slots.shape[1], device=slots.device)
            slots = slots.masked_fill(steps >= slots.new_tensor(limits)[owner, None], PAD)
        result = self._replay(encoded.rows(owner), slots)
        rows = []
        for at, words, positions in zip(
            owner.tolist(), result.words.tolist(), result.copy_positions.tolist(), strict=True
        ):
            closing = [Token(EOS)] if EOS in words else []
            tokens = [Token(BOS), *written_tokens(sources[at], words, positions), *closing]
            rows.append(slots.new_tensor(write_ids(tokens, self.config.vocab_size)))
        sequences = pad_sequence(rows, batch_first=True, padding_value=PAD)
        if not wants_details:
            return sequences
        kept = {name: found[name] for name in S4GenerateOutput.__dataclass_fields__ if name in found}
        return S4GenerateOutput(**{**result, **kept, "sequences": sequences})

    def _replay(self, encoded: Encoded, slots: Tensor) -> Any:
        """Run the decoder along finished sequences, for what the search does not keep: where each copy came from."""
        stepper = self.stepper()
        state = stepper.start(encoded)
        columns = []
        for chosen in slots.split(1, dim=1):
            words, positions = stepper.resolve(encoded, state, chosen)
            score = stepper.scores(encoded, state).gather(1, chosen).log().masked_fill(chosen == PAD, 0)
            columns.append((words, positions, (state.attention * (chosen != PAD)).unsqueeze(1), score))
            state = stepper.advance(encoded, state, words, positions)
        words, positions, attention, scores = (torch.cat(parts, 1) for parts in zip(*columns, strict=True))
        return S4GenerateOutput(slots, words, positions, attention, scores, scores.sum(1), slots)
