"""Flesch reading ease, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import Flesch

__all__ = ["Flesch"]
