"""Paraphrase alignment similarity, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import Pas

__all__ = ["Pas"]
