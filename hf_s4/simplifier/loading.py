"""A checkpoint as a `Rewriter` on the best device at hand."""

from pathlib import Path

import torch

from hf_s4.checkpoints import load_checkpoint
from hf_s4.errors import InputError
from hf_s4.model.rewriter import Rewriter


def load_rewriter(model: str | Path | None = None, device: str | None = None) -> Rewriter:
    """`model` is a folder or a Hub id, or None for the bundled one. `device` defaults to CUDA if there is one."""
    device = device or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"cannot use the device {device!r}: {str(error).splitlines()[0][:200]}") from None
    network, tokenizer = load_checkpoint(model)
    return Rewriter(network.to(device), tokenizer)
