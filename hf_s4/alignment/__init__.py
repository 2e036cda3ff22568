"""Two documents in, sentence links out."""

from hf_s4.alignment.links import Link
from hf_s4.alignment.methods import align

__all__ = ["Link", "align"]
