"""Quality estimation: how grammatical, faithful and simple an output is, without references. See docs/quality.md."""

from hf_s4.quality.estimator import Estimate, Estimator, Rating
from hf_s4.quality.fitting import train_estimator
from hf_s4.quality.labels import read_labelled
from hf_s4.quality.metric import estimate_quality, quality
from hf_s4.quality.storage import load_estimator, save_estimator

__all__ = [
    "Estimate", "Estimator", "Rating", "estimate_quality", "load_estimator", "quality", "read_labelled",
    "save_estimator", "train_estimator",
]  # fmt: skip
