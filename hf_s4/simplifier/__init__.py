"""Whole documents in, whole documents out."""

from hf_s4.simplifier.api import Simplifier, simplify

__all__ = ["Simplifier", "simplify"]
