"""Word edit distance, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import EditDistance

__all__ = ["EditDistance"]
