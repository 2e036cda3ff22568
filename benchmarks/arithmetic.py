"""The cores' matrix-product limit, and how much of it S4 puts to use. For speed.py.

Only the products that the network's equations need are counted: padding and repeated work are time lost.
"""

import tempfile
import time
from collections.abc import Iterable
from typing import Any

import torch
from datasets import Dataset
from torch import nn
from transformers import PrinterCallback, Seq2SeqTrainingArguments, TrainerCallback

from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.training.trainer import S4Trainer

Pair = tuple[str, str]


def product_limit() -> float:
    """Floating-point operations a second in the best of several large float32 products."""
    best = 0.0
    for size in (1024, 2048):
        left, right, result = torch.randn(3, size, size)
        for _ in range(8):
            start = time.perf_counter()
            torch.mm(left, right, out=result)
            best = max(best, 2 * size**3 / (time.perf_counter() - start))
    return best


def forward_operations(model: S4Model, tokenizer: S4Tokenizer, pairs: Iterable[Pair]) -> int:
    """Two for each weight that a word passes through, plus attention's scores and context."""
    per_sentence = model.decoder.bridge.weight.numel()
    per_source_word, per_target_word = _weights(model.encoder), _weights(model.decoder) - per_sentence
    total = 0
    for source, target in pairs:
        read, written = 1 + len(tokenizer.to_tokens(source)), 1 + len(tokenizer.to_tokens(target, offers=False))
        attention = 2 * read * written * model.config.hidden_size
        total += 2 * (per_sentence + read * per_source_word + written * per_target_word + attention)
    return total


def _weights(network: nn.Module) -> int:
    """Without the tagger, which greedy decoding and untagged pairs do not need."""
    layers = [layer for name, layer in network.named_modules() if name != "tagger"]
    products = [layer for layer in layers if isinstance(layer, nn.Linear | nn.GRU)]
    return sum(weight.numel() for layer in products for weight in layer.parameters() if weight.dim() == 2)


class _EpochClock(TrainerCallback):
    def on_epoch_begin(self, *args: Any, **kwargs: Any) -> None:
        self.start = time.perf_counter()

    def on_epoch_end(self, *args: Any, **kwargs: Any) -> None:
        self.seconds = time.perf_counter() - self.start


def epoch_seconds(model: S4Model, tokenizer: S4Tokenizer, pairs: list[Pair], batch: int) -> float:
    """The second of two epochs of `S4Trainer`, from text to the optimiser's step. It changes the model."""
    controls = [1.0] * len(model.config.controls)
    rows = [
        {"complex": hard, "simple": easy, "controls": controls, "length": len(hard.split())} for hard, easy in pairs
    ]
    clock = _EpochClock()
    torch.set_flush_denormal(True)  # as train.py does
    with tempfile.TemporaryDirectory() as folder:
        arguments = Seq2SeqTrainingArguments(
            folder,
            num_train_epochs=2,
            per_device_train_batch_size=batch,
            train_sampling_strategy="group_by_length",
            save_strategy="no",
            disable_tqdm=True,
            use_cpu=True,
        )
        data = Dataset.from_list(rows)
        trainer = S4Trainer(model, arguments, train_dataset=data, processing_class=tokenizer, callbacks=[clock])
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    return clock.seconds
