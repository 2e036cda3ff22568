"""The paper's Table 5: word choice alone, with the links in place of attention."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import BOS, CPY
from hf_s4.study.forcing import Batch, batches
from hf_s4.study.links import LinkedPair


class Confusion(NamedTuple):
    """Counts of linked target words: what the model did, then what the reference did."""

    copy_copy: int = 0
    copy_change: int = 0
    change_copy: int = 0
    change_change: int = 0
    same_change: int = 0  # of `change_change`, those that chose the reference's word


@torch.inference_mode()
def copy_confusion(model: S4Model, tokenizer: S4Tokenizer, pairs: Sequence[LinkedPair]) -> Confusion:
    """A word is a copy if it equals one of its linked source words, whether or not `cpy` wrote it."""
    counts: Counter[str] = Counter()
    for batch in batches(model, tokenizer, pairs):
        attention = link_attention(batch)
        logits = model.teacher_force(batch.encoded, batch.target, attention=attention).logits
        chosen = _chosen_slots(logits, attention, batch.encoded.slots, model.config.copy_objective == "paper")
        rows = zip(batch.pairs, batch.encoded.slots.tolist(), batch.target.slots.tolist(), chosen.tolist(), strict=True)
        for pair, source, wanted, written in rows:
            for links, truth, choice in zip(pair.links, wanted, written, strict=False):
                if links:
                    linked = {source[position] for position in links}
                    counts["_".join("copy" if word in linked else "change" for word in (choice, truth))] += 1
                    counts["same_change"] += choice == truth and truth not in linked
    return Confusion(**counts)


def link_attention(batch: Batch) -> Tensor:
    """(batch, target, source): equal weights on each word's links. A row of zeros leaves the model's own attention."""
    weights = torch.zeros(*batch.target.words.shape, batch.encoded.words.shape[1])
    for row, pair in enumerate(batch.pairs):
        for at, links in enumerate(pair.links):
            if links:
                weights[row, at, links] = 1 / len(links)
    return weights.to(batch.target.words.device)


def _chosen_slots(logits: Tensor, attention: Tensor, source_slots: Tensor, whole_copy: bool) -> Tensor:
    """Each step's likeliest word, scored as in decoding. With `whole_copy`, `cpy` is not shared among the links."""
    chances = nn.functional.pad(logits.float().softmax(-1), (0, attention.shape[-1]))
    copied = chances[..., CPY, None] * (attention > 0 if whole_copy else attention)
    chances[..., : BOS + 1] = 0
    chances[..., CPY] = 0
    slots = source_slots[:, None].expand_as(copied)
    return chances.scatter_reduce(2, slots, copied, "amax" if whole_copy else "sum").argmax(-1)
