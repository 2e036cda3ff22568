"""The encoder and the decoder. In shapes, B is the batch, S source words, T target words, H the hidden size."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from .batching import FEATURE_SIZES, Source
from .configuration_s4 import S4Config
from .tokens import PAD, SPECIALS

# The distances from the last copied word that the position bias tells apart.
BACK, AHEAD = 4, 12


class WordTable(nn.Module):
    """Finds each word id's vector: a learnt one, or a row of the frozen table that both GRUs share.

    The table is a buffer, so it takes no gradient or optimiser memory, and only the rows looked up become floats.
    """

    rows: Tensor  # per word id: a learnt row if below `learnt`, else `learnt` + a frozen row
    codes: Tensor
    scales: Tensor

    def __init__(self, config: S4Config) -> None:
        super().__init__()
        self.learnt = len(SPECIALS) + config.learnt_embeddings
        shape = (config.frozen_embeddings, config.embedding_size)
        rows = torch.arange(config.vocab_size, dtype=torch.int32).clamp(max=self.learnt + shape[0] - 1)
        self.register_buffer("rows", rows)
        self.register_buffer("codes", torch.zeros(shape, dtype=getattr(torch, config.frozen_dtype)))
        self.register_buffer("scales", torch.ones(shape[0]))

    def forward(self, words: Tensor, embedding: nn.Embedding) -> Tensor:
        rows = self.rows[words].long()
        vectors = embedding(rows.clamp(max=self.learnt - 1))
        if not len(self.codes):
            return vectors
        frozen = (rows - self.learnt).clamp(min=0)
        fixed = self.codes[frozen].to(vectors.dtype) * self.scales[frozen].unsqueeze(-1).to(vectors.dtype)
        return torch.where((rows < self.learnt).unsqueeze(-1), vectors, fixed)


@dataclass
class Encoded(ModelOutput):
    """All that decoding needs of the source. Every tensor is batch first, so `generate` can repeat it per beam."""

    last_hidden_state: Tensor = None  # type: ignore[assignment]  # (B, S, H)
    summary: Tensor = None  # type: ignore[assignment]  # (B, encoder size), the encoder's last output
    words: Tensor = None  # type: ignore[assignment]  # (B, S), PAD where there is no word
    slots: Tensor = None  # type: ignore[assignment]  # (B, S)
    controls: Tensor = None  # type: ignore[assignment]  # (B, controls)

    def rows(self, rows: Tensor) -> "Encoded":
        return Encoded(**{name: value[rows] for name, value in self.items()})


class Encoder(nn.Module):
    main_input_name = "input_ids"  # `generate` looks for it

    def __init__(self, config: S4Config) -> None:
        super().__init__()
        size = config.encoder_size or config.hidden_size
        width = size // 2 if config.bidirectional else size
        self.embedding = nn.Embedding(len(SPECIALS) + config.learnt_embeddings, config.embedding_size)
        self.projection = nn.Linear(config.embedding_size, size)
        self.features = nn.Embedding(sum(FEATURE_SIZES), size) if config.word_features else None
        self.rightward = nn.ModuleList(nn.GRU(size, width, batch_first=True) for _ in range(config.encoder_layers))
        self.leftward = nn.ModuleList(
            nn.GRU(size, width, batch_first=True) for _ in range(config.encoder_layers if config.bidirectional else 0)
        )
        self.narrow = nn.Linear(size, config.hidden_size) if size != config.hidden_size else nn.Identity()
        self.tagger = nn.Linear(config.hidden_size, len(config.source_tags)) if config.source_tags else None
        self.dropout = nn.Dropout(config.dropout)

    def forward(
        self,
        source: Source,
        table: WordTable,
        controls: Tensor,
        recur: Callable[[nn.GRU, Tensor], Tensor] = lambda gru, inputs: gru(inputs)[0],
    ) -> Encoded:
        states = self.projection(table(source.words, self.embedding))
        if self.features is not None:
            offsets = source.features.new_tensor([0, *accumulate(FEATURE_SIZES[:-1])])
            states = states + self.features(source.features + offsets).sum(2)
        states = self.dropout(states)

        # Reversing each row within its length keeps the padding last, and is faster on a CPU than packing.
        last = (source.words != PAD).sum(1) - 1
        rows = torch.arange(len(last), device=last.device)
        mirror = rows[:, None], (last[:, None] - torch.arange(states.shape[1], device=last.device)) % states.shape[1]
        for layer, gru in enumerate(self.rightward):
            halves = [recur(cast(nn.GRU, gru), states)]
            ends = [halves[0][rows, last]]
            if self.leftward:
                halves.append(recur(cast(nn.GRU, self.leftward[layer]), states[mirror])[mirror])
                ends.append(halves[1][:, 0])
            states = torch.cat(halves, -1)
        return Encoded(self.narrow(self.dropout(states)), torch.cat(ends, -1), source.words, source.slots, controls)


class History(NamedTuple):
    """What the decoder is told at each of T steps about the output so far."""

    words: Tensor  # (B, T) the word just written
    positions: Tensor  # (B, T) the source position it was copied from, or -1
    cursor: Tensor  # (B, T) the latest copy's position, or -1
    covered: Tensor  # (B, T, S) True where a source word has been copied

    @classmethod
    def of(cls, words: Tensor, positions: Tensor, source_length: int) -> "History":
        steps = torch.arange(words.shape[1], device=words.device)
        latest = torch.where(positions >= 0, steps, 0).cummax(1).values
        copied = positions.unsqueeze(-1) == torch.arange(source_length, device=words.device)
        return cls(words, positions, positions.gather(1, latest), copied.cumsum(1) > 0)


class Decoded(NamedTuple):
    logits: Tensor  # (B, T, output vocabulary), `cpy` among them
    log_attention: Tensor | None  # (B, T, S)
    hidden: Tensor  # (layers, B, H)


class Decoder(nn.Module):
    """a_i = softmax_j(h_j^enc · h_i^dec);  c_i = Σ_j a_ij h_j^enc;  p_i = softmax(W [c_i, h_i^dec])."""

    def __init__(self, config: S4Config) -> None:
        super().__init__()
        size = config.hidden_size
        self.attends = config.use_attention
        self.embedding = nn.Embedding(len(SPECIALS) + config.learnt_embeddings, config.embedding_size)
        self.projection = nn.Linear(config.embedding_size, size)
        self.controls = nn.Linear(len(config.controls), size, bias=False) if config.controls else None
        self.copied_state = nn.Linear(size, size, bias=False) if config.state_feeding else None
        self.bridge = nn.Linear(config.encoder_size or size, config.decoder_layers * size)
        self.gru = nn.GRU(size, size, config.decoder_layers, batch_first=True)
        self.position_bias = nn.Linear(size, BACK + AHEAD + 2) if config.position_bias else None
        joint = 2 * size if self.attends else size
        self.readout = nn.Linear(joint, size) if config.output_tanh else None
        self.output = nn.Linear(size if config.output_tanh else joint, config.output_vocab_size)
        self.dropout = nn.Dropout(config.dropout)

    def first_state(self, encoded: Encoded) -> Tensor:
        return self.bridge(encoded.summary).unflatten(1, (self.gru.num_layers, -1)).transpose(0, 1).contiguous()

    def inputs(self, encoded: Encoded, table: WordTable, history: History) -> Tensor:
        """What the GRU reads at each step: (B, T, H)."""
        memory = encoded.last_hidden_state
        inputs = self.projection(table(history.words, self.embedding))
        if self.copied_state is not None:
            rows = torch.arange(len(memory), device=memory.device)[:, None]
            copied = memory[rows, history.positions] * (history.positions >= 0).unsqueeze(-1)
            inputs = inputs + self.copied_state(copied)
        inputs = self.dropout(inputs)
        if self.controls is not None:
            inputs = inputs + self.controls(encoded.controls - 1).unsqueeze(1)  # ratios centre on 1
        return inputs

    def forward(
        self,
        encoded: Encoded,
        table: WordTable,
        history: History,
        hidden: Tensor,
        attention: Tensor | None = None,
        penalty: Tensor | None = None,
    ) -> Decoded:
        """Run T steps from `hidden`.

        A given `attention` (B, T, S) replaces the model's own in each non-zero row; `penalty` comes off its scores.
        """
        memory = encoded.last_hidden_state
        states, hidden = self.gru(self.inputs(encoded, table, history), hidden)
        joint, log_attention = self.dropout(states), None
        if self.attends:
            log_attention = self._attend(encoded, states, history, penalty)
            if attention is not None:
                log_attention = torch.where(attention.sum(-1, keepdim=True) > 0, attention.log(), log_attention)
            joint = torch.cat([self.dropout(log_attention.exp().to(memory.dtype) @ memory), joint], -1)
        if self.readout is not None:
            joint = self.readout(joint).tanh()
        return Decoded(self.output(joint), log_attention, hidden)

    def _attend(self, encoded: Encoded, states: Tensor, history: History, penalty: Tensor | None) -> Tensor:
        scores = states @ encoded.last_hidden_state.transpose(1, 2)
        if penalty is not None:
            scores = scores - penalty
        if self.position_bias is not None:
            bias = self.position_bias(states)
            distance = torch.arange(scores.shape[-1], device=scores.device) - history.cursor.unsqueeze(-1)
            scores = scores + bias.gather(2, distance.clamp(-BACK, AHEAD) + BACK) + bias[..., -1:] * history.covered
        # A finite floor, not -inf: gradients through masked sums stay numbers.
        return scores.float().masked_fill((encoded.words == PAD).unsqueeze(1), -1e9).log_softmax(-1)
