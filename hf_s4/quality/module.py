"""The quality metric as a Hugging Face `evaluate` module, which metrics/quality re-exports."""

from collections.abc import Callable

from hf_s4.quality.metric import quality
from hf_s4.scoring.modules import TextMetric
from hf_s4.scoring.score import Score


class Quality(TextMetric):
    """Estimated grammaticality, meaning, simplicity and overall quality, without references."""

    def _function(self) -> Callable[..., Score]:
        return quality
