"""Difference of word embeddings, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import Dwe

__all__ = ["Dwe"]
