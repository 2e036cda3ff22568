"""Every metric as a plain function. See docs/metrics.md."""

from hf_s4.scoring.operations import sari
from hf_s4.scoring.precision import bleu
from hf_s4.scoring.readability import flesch
from hf_s4.scoring.score import Score

__all__ = ["Score", "bleu", "flesch", "sari"]
