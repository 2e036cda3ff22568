"""Numba, with its cache wherever one can be kept."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    try:
        return numba.njit(cache=True)(function)
    except RuntimeError:  # Numba found no folder that it may write to.
        return numba.njit(function)
