"""Maximum alignment similarity, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.scoring.modules import Mas

__all__ = ["Mas"]
