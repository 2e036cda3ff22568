"""Word mover's distance, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import Wmd

__all__ = ["Wmd"]
