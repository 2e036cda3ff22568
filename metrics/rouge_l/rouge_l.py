"""ROUGE-L, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import RougeL

__all__ = ["RougeL"]
