"""Greedy decoding without `generate()`'s overhead. It takes the same steps, and drops each row as it ends."""

from typing import NamedTuple

import torch

from .generation_s4 import output_limit
from .network import Encoded
from .single import can_decode, decode
from .stepping import Stepper
from .tokens import EOS, PAD


class Hypothesis(NamedTuple):
    """One output. `words` ends in `EOS` unless it hit the length limit."""

    words: list[int]
    positions: list[int]  # where each word was copied from, or -1
    log_probability: float


def greedy(stepper: Stepper, encoded: Encoded) -> list[Hypothesis]:
    limits = [output_limit(length) for length in (encoded.words != PAD).sum(1).tolist()]
    if can_decode(stepper, encoded):
        return [Hypothesis(*decode(stepper, encoded, limits[0]))]
    words: list[list[int]] = [[] for _ in limits]
    positions: list[list[int]] = [[] for _ in limits]
    totals = [0.0] * len(limits)
    rows = list(range(len(limits)))
    state = stepper.start(encoded)
    while True:
        chances, slots = stepper.scores(encoded, state).max(1, keepdim=True)
        word, position = stepper.resolve(encoded, state, slots)
        going = []
        step = zip(rows, word[:, 0].tolist(), position[:, 0].tolist(), chances[:, 0].log().tolist(), strict=True)
        for at, (row, written, source, score) in enumerate(step):
            words[row].append(written)
            positions[row].append(source)
            totals[row] += score
            if written != EOS and len(words[row]) < limits[row]:
                going.append(at)
        if not going:
            return list(map(Hypothesis, words, positions, totals))
        if len(going) < len(rows):
            kept = torch.tensor(going, device=word.device)
            rows, encoded, word, position = [rows[at] for at in going], encoded.rows(kept), word[kept], position[kept]
            state.reorder_cache(kept)
        state = stepper.advance(encoded, state, word, position)
