"""Additive embeddings similarity, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import Aes

__all__ = ["Aes"]
