"""Every metric as a plain function. See docs/metrics.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hf_s4.scoring.comparison import Comparison, Row, compare
    from hf_s4.scoring.edits import edit_distance, rouge_l, ter, wer
    from hf_s4.scoring.features import PairFeatures, pair_features
    from hf_s4.scoring.matching import meteor
    from hf_s4.scoring.modules import load_metric
    from hf_s4.scoring.operations import sari
    from hf_s4.scoring.paraphrases import Paraphrases, load_paraphrases
    from hf_s4.scoring.precision import bleu
    from hf_s4.scoring.readability import flesch
    from hf_s4.scoring.score import Score
    from hf_s4.scoring.semantic import aas, aes, dwe, has, mas, pas, wmd

# Imported on first use, so that counting syllables does not wait for SciPy and Numba.
_MODULES = {
    "comparison": ("Comparison", "Row", "compare"),
    "modules": ("load_metric",),
    "edits": ("edit_distance", "rouge_l", "ter", "wer"),
    "features": ("PairFeatures", "pair_features"),
    "matching": ("meteor",),
    "operations": ("sari",),
    "paraphrases": ("Paraphrases", "load_paraphrases"),
    "precision": ("bleu",),
    "readability": ("flesch",),
    "score": ("Score",),
    "semantic": ("aas", "aes", "dwe", "has", "mas", "pas", "wmd"),
}

__all__ = [
    "Comparison", "PairFeatures", "Paraphrases", "Row", "Score", "aas", "aes", "bleu", "compare", "dwe",
    "edit_distance", "flesch", "has", "load_metric", "load_paraphrases", "mas", "meteor", "pair_features", "pas",
    "rouge_l", "sari", "ter", "wer", "wmd",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
