"""S4 (Mathews, Xie and He, "Simplifying Sentences with Sequence to Sequence Models") as a `PreTrainedModel`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.utils import ModelOutput

from .batching import Source, Target, batch_sources, batch_targets, ended
from .configuration_s4 import S4Config
from .generation_s4 import S4GenerationMixin
from .losses import loss_terms, output_classes, tag_loss
from .network import Decoded, Decoder, Encoded, Encoder, History, WordTable
from .single import recur
from .stepping import S4State, Stepper
from .tokens import BOS, CPY, PAD, Token, read_ids

if TYPE_CHECKING:  # `save_pretrained` copies the files that this one names, and the pipeline must travel too
    from .pipeline_s4 import TextSimplificationPipeline  # noqa: F401

Controls = Tensor | Mapping[str, float] | None


@dataclass
class S4Output(ModelOutput):
    """T counts the target's words, not its ids."""

    loss: Tensor | None = None  # per word: cross-entropy, plus the guide and the tags if they are on
    logits: Tensor | None = None  # (B, T, output vocabulary); while generating, log-probabilities of slots
    terms: dict[str, Tensor] | None = None  # see `loss_terms`
    cross_attentions: tuple[Tensor, ...] | None = None  # one layer of one head: (B, 1, T, S)
    decoder_attentions: tuple[Tensor, ...] | None = None  # a GRU has none, but `generate` asks
    decoder_hidden_states: tuple[Tensor, ...] | None = None
    cache: S4State | None = None


class S4Model(PreTrainedModel, S4GenerationMixin):
    """A GRU encoder and decoder with dot attention, whose `cpy` token writes a source word."""

    config_class = S4Config
    base_model_prefix = "s4"
    _auto_class = "AutoModelForSeq2SeqLM"

    def __init__(self, config: S4Config) -> None:
        super().__init__(config)
        self.table = WordTable(config)
        self.encoder = Encoder(config)
        self.decoder = Decoder(config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):  # word vectors start as large as GloVe's
            nn.init.normal_(module.weight, std=0.1 if module is self.encoder.features else 0.4)
        elif module is self.decoder.controls:  # a few small numbers must be heard beside a word vector
            nn.init.normal_(self.decoder.get_parameter("controls.weight"), std=0.4)
        elif isinstance(module, nn.Linear | nn.GRU):
            for name, parameter in module.named_parameters():
                if name.startswith("weight"):
                    nn.init.xavier_uniform_(parameter)
                else:  # most tags are absent from most words
                    nn.init.constant_(parameter, -4.0 if module is self.encoder.tagger else 0.0)

    def get_input_embeddings(self) -> nn.Embedding:
        return self.encoder.embedding

    def stepper(self) -> Stepper:
        return Stepper(self.config, self.decoder, self.table)

    def read_tokens(self, ids: Tensor, attention_mask: Tensor | None = None) -> list[list[Token]]:
        if attention_mask is not None:
            ids = ids.masked_fill(attention_mask == 0, PAD)
        return [ended(read_ids(row, self.config.vocab_size)) for row in ids.tolist()]

    def control_values(self, controls: Controls, rows: int) -> Tensor:
        """(rows, controls), from a tensor or from values by name. Those not given are the medium level's."""
        if not isinstance(controls, Tensor):
            if unknown := set(controls or ()) - set(self.config.controls):
                known = ", ".join(self.config.controls) or "none"
                raise ValueError(f"unknown control {min(unknown)!r}; this model's controls are: {known}")
            values = {**self.config.candidates()[0], **(controls or {})}
            controls = torch.tensor([values[name] for name in self.config.controls])
        return controls.to(self.device, self.dtype).expand(rows, len(self.config.controls))

    def encode(self, sources: Sequence[list[Token]], controls: Controls = None) -> Encoded:
        source = batch_sources(sources, self.config.output_vocab_size, self.device)
        return self.encoder(source, self.table, self.control_values(controls, len(sources)), recur)

    def teacher_force(self, encoded: Encoded, target: Target, attention: Tensor | None = None) -> Decoded:
        """Predict each target word from the true words before it."""
        fed = target.words
        if not self.config.copy_feeding:
            fed = fed.masked_fill(output_classes(target, self.config) == CPY, CPY)
        words = nn.functional.pad(fed[:, :-1], (1, 0), value=BOS)
        positions = nn.functional.pad(target.links[:, :-1], (1, 0), value=-1)
        history = History.of(words, positions, encoded.words.shape[1])
        return self.decoder(encoded, self.table, history, self.decoder.first_state(encoded), attention)

    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        labels: Tensor | None = None,
        decoder_input_ids: Tensor | None = None,
        controls: Controls = None,
        source_tags: Tensor | None = None,
        encoder_outputs: Encoded | None = None,
        cache: S4State | None = None,
        slots: Tensor | None = None,
        **kwargs: Any,
    ) -> S4Output:
        """Score `labels`, or predict the word after each of `decoder_input_ids` (by default just the first word).

        All ids are the tokenizer's. `source_tags` is (B, words, tags), 0 or 1. `encoder_outputs`, `cache` and
        `slots` are how `generate` asks for one step.
        """
        if encoder_outputs is not None:
            return self._step(encoder_outputs, cache, slots)
        if input_ids is None:
            raise ValueError("input_ids is required")
        sources = self.read_tokens(input_ids, attention_mask)
        given = labels if labels is not None else decoder_input_ids
        rows = self.read_tokens(input_ids[:, :0] if given is None else given)
        targets = [[token for token in row if token.id != BOS] for row in rows]
        source = batch_sources(sources, self.config.output_vocab_size, self.device)
        target = batch_targets(sources, targets, self.config.output_vocab_size, self.device)
        encoded = self.encoder(source, self.table, self.control_values(controls, len(sources)))
        decoded = self.teacher_force(encoded, target)
        attentions = None if decoded.log_attention is None else (decoded.log_attention.exp().unsqueeze(1),)
        if labels is None:
            return S4Output(logits=decoded.logits, cross_attentions=attentions)
        loss, terms = self._loss(encoded, decoded, source, target, source_tags)
        return S4Output(loss, decoded.logits, terms, attentions)

    def _loss(
        self, encoded: Encoded, decoded: Decoded, source: Source, target: Target, source_tags: Tensor | None
    ) -> tuple[Tensor, dict[str, Tensor]]:
        terms = loss_terms(decoded, source, target, self.config)
        total = terms["cross_entropy"] + self.config.attention_guide * terms.get("guide", 0.0)
        if source_tags is not None and self.encoder.tagger is not None:
            terms["tags"] = tag_loss(self.encoder.tagger(encoded.last_hidden_state), source, source_tags)
            total = total + self.config.tag_weight * terms["tags"]
        return total / terms["words"], terms

    def _step(self, encoded: Encoded, state: S4State | None, slots: Tensor | None) -> S4Output:
        stepper = self.stepper()
        if state is None or slots is None:
            state = stepper.start(encoded)
        else:
            state = stepper.advance(encoded, state, *stepper.resolve(encoded, state, slots))
        logits = stepper.scores(encoded, state).log().unsqueeze(1)
        return S4Output(logits=logits, cross_attentions=(state.attention[:, None, None],), cache=state)
