"""Sentence embeddings for the semantic method, the only part of the aligner that loads torch."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from hf_s4.errors import InputError

MODEL = "sentence-transformers/all-MiniLM-L6-v2"  # The fitted weights suit this model's cosines only.


def embed(sentences: Sequence[str]) -> np.ndarray:
    """Unit vectors, one row for each sentence."""
    return _embed(tuple(sentences))


@lru_cache(maxsize=8)  # An article's level is aligned with several others.
def _embed(sentences: tuple[str, ...]) -> np.ndarray:
    return _model().encode(list(sentences), normalize_embeddings=True, show_progress_bar=False)


@cache
def _model() -> Any:
    try:
        from sentence_transformers import SentenceTransformer
    except ModuleNotFoundError:
        raise InputError("the semantic method needs sentence-transformers: install the extra hf-s4[semantic]") from None
    try:
        return SentenceTransformer(MODEL)
    except OSError as error:
        raise InputError(f"cannot load {MODEL}: {str(error).splitlines()[0]}") from None
