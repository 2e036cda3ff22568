"""The Trainer that adds the paper's copy loss."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn

from hf_s4.model.tokens import PAD, RESERVED
from hf_s4.training.collator import S4Collator
from hf_s4.training.resuming import PickleFreeTrainer

_TERMS = ("cross_entropy", "copy_bce", "guide", "tags", "cpy", "words")


class S4Trainer(PickleFreeTrainer):
    """A `Seq2SeqTrainer` whose loss is per target word, with the binary copy loss added if `copy_loss` is set.

    It logs each term and `cpy_share`. Without a `data_collator` it takes rows of `complex` and `simple` text.
    """

    def __init__(self, *args: Any, copy_loss: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if copy_loss and not self.model.config.use_attention:
            raise ValueError("the copy loss needs a model with attention")
        if kwargs.get("data_collator") is None and len(args) < 3 and self.processing_class is not None:
            self.data_collator = S4Collator(self.processing_class, self.model.config)
            self.args.remove_unused_columns = False
        self.copy_loss = copy_loss
        self.model_accepts_loss_kwargs = True  # so that the Trainer does not divide by the accumulation steps again
        self._sums: dict[bool, dict[str, Tensor]] = {True: {}, False: {}}  # by `model.training`

    def get_batch_samples(self, epoch_iterator: Iterator, num_batches: int, device: torch.device) -> tuple[list, Any]:
        """The batches of one update, and their target words on all processes. The stock count is of ids."""
        batches, _ = super().get_batch_samples(epoch_iterator, num_batches, device)
        if not batches:
            return batches, None
        first_mark = self.model.config.vocab_size - RESERVED
        words = torch.stack([((b["labels"] > PAD) & (b["labels"] < first_mark)).sum() for b in batches]).sum()
        return batches, self.accelerator.reduce(words.to(device), "sum")

    def compute_loss(
        self, model: nn.Module, inputs: dict[str, Any], return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        outputs = model(**inputs)
        terms: dict[str, Tensor] = {name: value.sum() for name, value in outputs.terms.items()}
        sums = self._sums[model.training]
        sums.update({name: value.detach().float() + sums.get(name, 0.0) for name, value in terms.items()})
        total = (outputs.loss * outputs.terms["words"]).sum()
        if self.copy_loss:
            total = total + terms["copy_bce"]
        if model.training and num_items_in_batch is not None:
            # Gradients are averaged over processes, but the words of all of them are already in the divisor.
            loss = total * self.accelerator.num_processes / num_items_in_batch
        else:
            loss = total / terms["words"]
        return (loss, {"logits": outputs.logits}) if return_outputs else loss

    def log(self, logs: dict[str, float], *args: Any, **kwargs: Any) -> None:
        for training, prefix in ((True, ""), (False, "eval_")):
            sums = self._sums[training]
            if f"{prefix}loss" in logs and sums:
                names = [name for name in _TERMS if name in sums]
                *totals, words = self.accelerator.reduce(torch.stack([sums[n] for n in names]), "sum")
                for name, total in zip(names, totals, strict=False):
                    logs[prefix + ("cpy_share" if name == "cpy" else name)] = float(total / words)
                sums.clear()
        super().log(logs, *args, **kwargs)
