"""One decoding step, over slots (see `batching.py`). Every decoding method is a loop around it."""

from dataclasses import dataclass, fields
from typing import ClassVar

import torch
from torch import Tensor, nn

from .configuration_s4 import S4Config
from .network import Decoder, Encoded, History, WordTable
from .tokens import BOS, CPY, PAD, UNK


@dataclass
class S4State:
    """The decoder after a step, batch first. `generate` carries it as its cache."""

    hidden: Tensor  # (B, layers, H)
    cursor: Tensor  # (B, 1)
    covered: Tensor  # (B, 1, S)
    generated: Tensor  # (B, output vocabulary + S) the probability of generating each slot next
    copied: Tensor  # (B, S) the probability of copying each source position next
    attention: Tensor  # (B, S)
    steps: int = 0
    is_compileable: ClassVar[bool] = False

    def reorder_cache(self, rows: Tensor) -> None:
        for field in fields(self):
            if isinstance(value := getattr(self, field.name), Tensor):
                setattr(self, field.name, value[rows.to(value.device)])

    def get_seq_length(self) -> int:
        return self.steps


@dataclass
class Stepper:
    config: S4Config
    decoder: Decoder
    table: WordTable

    def start(self, encoded: Encoded) -> S4State:
        """The state from which the first word is chosen."""
        nowhere = encoded.words.new_full((len(encoded.words), 1), -1)
        covered = torch.zeros_like(encoded.words, dtype=torch.bool).unsqueeze(1)
        history = History(torch.full_like(nowhere, BOS), nowhere, nowhere, covered)
        return self._run(encoded, history, self.decoder.first_state(encoded), 1)

    def scores(self, encoded: Encoded, state: S4State) -> Tensor:
        """The probability of each slot. The paper takes the likelier of `cpy` and the word; the extensions add them."""
        merge = "amax" if self.config.copy_objective == "paper" else "sum"
        return state.generated.scatter_reduce(1, encoded.slots, state.copied, merge)

    def resolve(self, encoded: Encoded, state: S4State, slots: Tensor) -> tuple[Tensor, Tensor]:
        """For the chosen slots (B, 1): the word ids, and the source positions they are copied from, or -1."""
        chances = (state.copied + 1e-30) * (encoded.slots == slots)
        best = chances.argmax(1, keepdim=True)
        is_copy = (chances.sum(1, keepdim=True) > state.generated.gather(1, slots)) & (slots != PAD)
        if not self.config.use_attention:
            is_copy = torch.zeros_like(is_copy)
        generated = slots.masked_fill(slots >= self.config.output_vocab_size, UNK)
        return torch.where(is_copy, encoded.words.gather(1, best), generated), best.masked_fill(~is_copy, -1)

    def advance(self, encoded: Encoded, state: S4State, words: Tensor, positions: Tensor) -> S4State:
        """Feed what `resolve` gave. With copy-feeding that is the copied word; without, `cpy` itself."""
        is_copy = positions >= 0
        fed = words if self.config.copy_feeding else words.masked_fill(is_copy, CPY)
        just_copied = positions == torch.arange(encoded.words.shape[1], device=words.device)
        history = History(
            fed, positions, torch.where(is_copy, positions, state.cursor), state.covered | just_copied.unsqueeze(1)
        )
        return self._run(encoded, history, state.hidden.transpose(0, 1).contiguous(), state.steps + 1)

    def aside_penalties(self, encoded: Encoded) -> Tensor:
        """(B, S): what each source word loses in attention when it is the next one."""
        return self.config.aside_bias * torch.isin(encoded.words, encoded.words.new_tensor(self.config.aside_marks))

    def _run(self, encoded: Encoded, history: History, hidden: Tensor, steps: int) -> S4State:
        penalty = None
        if self.config.aside_bias:
            following = torch.arange(encoded.words.shape[1], device=hidden.device) == history.cursor + 1
            penalty = (self.aside_penalties(encoded) * following).unsqueeze(1)
        logits, log_attention, hidden = self.decoder(encoded, self.table, history, hidden, penalty=penalty)
        generated = nn.functional.pad(logits[:, 0].float().softmax(-1), (0, encoded.words.shape[1]))
        if log_attention is None:
            attention = copied = generated.new_zeros(encoded.words.shape)
        else:
            attention = log_attention[:, 0].exp()
            share = attention
            if self.config.copy_objective == "paper":  # `cpy` writes the most attended word
                share = torch.zeros_like(attention).scatter_(1, attention.argmax(1, keepdim=True), 1.0)
            copied = generated[:, CPY : CPY + 1] * share
        generated[:, : BOS + 1] = 0  # padding, unknown and start are never written
        generated[:, CPY] = 0
        return S4State(hidden.transpose(0, 1), history.cursor, history.covered, generated, copied, attention, steps)
