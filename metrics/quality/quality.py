"""Reference-free quality estimation, for `evaluate.load`. Needs the hf-s4 package."""

from hf_s4.quality.module import Quality

__all__ = ["Quality"]
