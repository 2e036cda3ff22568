"""The terms of the training loss, each summed over the target words of a batch."""

import torch
from torch import Tensor, nn

from .batching import Source, Target
from .configuration_s4 import S4Config
from .network import Decoded
from .tokens import CPY, OPTION_REST, PAD, UNK


def output_classes(target: Target, config: S4Config) -> Tensor:
    """What the softmax should give: the word, else `cpy` if the source has it, else unknown."""
    classes = target.slots.masked_fill(target.slots >= config.output_vocab_size, CPY if config.use_attention else UNK)
    classes = classes.masked_fill(target.slots < 0, UNK)
    return classes.masked_fill(target.links >= 0, CPY) if config.copy_objective == "linked" else classes


def loss_terms(decoded: Decoded, source: Source, target: Target, config: S4Config) -> dict[str, Tensor]:
    """`cross_entropy`, `copy_bce`, `guide`, and the counts `words` and `cpy` (steps at which `cpy` is likeliest).

    copy_bce = -z log p(cpy) - (1 - z) log(1 - p(cpy)), where z says that the most attended word is the target word.
    """
    real = target.words != PAD
    log_p = decoded.logits[real].float().log_softmax(-1)  # (N, output vocabulary)
    classes = output_classes(target, config)[real]
    likelihood = log_p.gather(1, classes[:, None])[:, 0]
    terms = {"words": real.sum(), "cpy": (log_p.argmax(-1) == CPY).sum()}
    if decoded.log_attention is not None:
        log_attention = decoded.log_attention[real]  # (N, S)
        same_word = (target.slots.unsqueeze(-1) == source.slots.unsqueeze(1))[real]
        log_cpy = log_p[:, CPY]
        if config.copy_objective == "marginal":  # p(word) + p(cpy) Σ_j a_ij [x_j = word]
            copied = log_cpy + log_attention.masked_fill(~same_word, -1e9).logsumexp(-1)
            likelihood = torch.logaddexp(likelihood.masked_fill(classes == CPY, -1e9), copied)
        z = same_word.gather(1, log_attention.argmax(-1, keepdim=True))[:, 0]
        log_other = (-torch.expm1(log_cpy.clamp(max=-1e-7))).log()
        terms["copy_bce"] = -torch.where(z, log_cpy, log_other).sum()
        links = target.links[real]
        terms["guide"] = -(log_attention.gather(1, links.clamp(min=0)[:, None])[:, 0] * (links >= 0)).sum()
    return {"cross_entropy": -likelihood.sum(), **terms}


def tag_loss(logits: Tensor, source: Source, tags: Tensor) -> Tensor:
    """Binary cross-entropy of (B, S, tags) `logits`. `tags` has a row for each of the text's own words only."""
    own = (source.words != PAD) & (source.features[..., 0] < OPTION_REST)
    own &= own.cumsum(1) < own.sum(1, keepdim=True)  # nor the closing EOS
    labelled = torch.arange(tags.shape[1], device=tags.device) < own.sum(1, keepdim=True)
    return nn.functional.binary_cross_entropy_with_logits(logits[own].float(), tags[labelled].float(), reduction="sum")
