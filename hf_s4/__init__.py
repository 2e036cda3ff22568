"""English text simplification: the S4 model, a sentence aligner and metrics."""

from importlib import import_module
from typing import Any

from hf_s4.errors import InputError

__version__ = "0.1.0"

# Imported on first use, so that `import hf_s4` loads neither torch nor NumPy.
_HOMES = {
    "simplify": "hf_s4.simplifier",
    "Simplifier": "hf_s4.simplifier",
    "align": "hf_s4.alignment",
    "build_dataset": "hf_s4.corpora",
}

__all__ = ["InputError", "Simplifier", "__version__", "align", "build_dataset", "simplify"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hf_s4' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
