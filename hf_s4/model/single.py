"""One sentence on a CPU, stepped in NumPy. At this size a torch call costs several times its arithmetic.

These are the equations of `network.py` and `stepping.py` again, for the extended models; tests hold the two equal.
"""

import numpy as np
import torch
from torch import Tensor, nn

from .network import AHEAD, BACK, Encoded, History
from .stepping import Stepper
from .tokens import BOS, CPY, EOS, PAD

Array = np.ndarray


def is_single(states: Tensor) -> bool:
    """Whether this is one row of float32 on a CPU, of which no gradient is wanted."""
    plain = states.device.type == "cpu" and states.dtype == torch.float32
    return len(states) == 1 and plain and not torch.is_grad_enabled()


def can_decode(stepper: Stepper, encoded: Encoded) -> bool:
    config = stepper.config
    extended = config.copy_objective != "paper" and config.output_tanh and config.decoder_layers == 1
    return extended and not stepper.decoder.training and is_single(encoded.last_hidden_state)


def _array(tensor: Tensor) -> Array:
    return tensor.detach().numpy()


def _softmax(scores: Array) -> Array:
    shares = np.exp(scores - scores.max())
    return shares / shares.sum()


class _Cell:
    """A one-layer GRU. Its input products come first, for all words at once."""

    def __init__(self, gru: nn.GRU) -> None:
        self.input_weight, weight, self.input_bias, bias = gru.parameters()
        self.weight, self.bias = _array(weight), _array(bias)
        self.size = gru.hidden_size

    def gates(self, inputs: Tensor) -> Array:
        return _array(nn.functional.linear(inputs, self.input_weight, self.input_bias))

    def step(self, gates: Array, hidden: Array) -> Array:
        size = self.size
        own = self.weight.dot(hidden) + self.bias
        opened = 0.5 + 0.5 * np.tanh(0.5 * (gates[: 2 * size] + own[: 2 * size]))  # a sigmoid that cannot overflow
        new = np.tanh(gates[2 * size :] + opened[:size] * own[2 * size :])
        return new + opened[size:] * (hidden - new)


def recur(gru: nn.GRU, inputs: Tensor) -> Tensor:
    """The outputs of a one-layer GRU, for any batch."""
    if not is_single(inputs):
        return gru(inputs)[0]
    cell = _Cell(gru)
    outputs = np.empty((inputs.shape[1], cell.size), np.float32)
    hidden = np.zeros(cell.size, np.float32)
    for at, gates in enumerate(cell.gates(inputs[0])):
        outputs[at] = hidden = cell.step(gates, hidden)
    return torch.from_numpy(outputs).unsqueeze(0)


def decode(stepper: Stepper, encoded: Encoded, limit: int) -> tuple[list[int], list[int], float]:
    """The greedy words, the positions that they were copied from (or -1), and the log-probability."""
    decoder, cell = stepper.decoder, _Cell(stepper.decoder.gru)
    memory, source, slots = _array(encoded.last_hidden_state[0]), encoded.words[0].tolist(), _array(encoded.slots[0])
    length = len(source) - source.count(PAD)
    memory, slots, places = memory[:length], slots[:length], np.arange(length)
    readout, readout_bias, output, output_bias = map(
        _array, (*decoder.get_submodule("readout").parameters(), *decoder.output.parameters())
    )
    by_place = list(map(_array, decoder.position_bias.parameters())) if decoder.position_bias is not None else None
    distances = (places - np.arange(-1, length)[:, None]).clip(-BACK, AHEAD) + BACK  # a row for each cursor, from -1

    def gates(words: list[int], positions: list[int]) -> Array:
        history = History.of(torch.tensor([words]), torch.tensor([positions]), encoded.words.shape[1])
        return cell.gates(decoder.inputs(encoded, stepper.table, history)[0])

    *after_copying, fed = gates([*source[:length], BOS], [*range(length), -1])
    hidden = _array(decoder.first_state(encoded))[0, 0]
    penalties = stepper.aside_penalties(encoded)[0].tolist()
    covered, cursor = np.zeros(length, np.float32), -1
    words: list[int] = []
    positions: list[int] = []
    total = 0.0
    while True:
        hidden = cell.step(fed, hidden)
        scores = memory.dot(hidden)
        if by_place:
            bias = by_place[0].dot(hidden) + by_place[1]
            scores += bias[distances[cursor + 1]] + bias[-1] * covered
        if cursor + 1 < length:
            scores[cursor + 1] -= penalties[cursor + 1]
        attention = _softmax(scores)
        joint = np.tanh(readout.dot(np.concatenate((attention.dot(memory), hidden))) + readout_bias)
        generated = _softmax(output.dot(joint) + output_bias)
        copied = generated[CPY] * attention
        generated[: BOS + 1] = generated[CPY] = 0
        chances = np.bincount(slots, copied, len(generated))
        chances[: len(generated)] += generated
        slot = int(chances.argmax())
        is_copy = slot >= len(generated) or chances[slot] > 2 * generated[slot]
        position = int(((copied + 1e-30) * (slots == slot)).argmax()) if is_copy else -1
        words.append(source[position] if is_copy else slot)
        positions.append(position)
        total += float(np.log(chances[slot]))
        if words[-1] == EOS or len(words) >= limit:
            return words, positions, total
        if is_copy:
            fed, cursor, covered[position] = after_copying[position], position, 1
        else:
            fed = gates([slot], [-1])[0]
