"""A network with one hidden layer, trained by scikit-learn and run by NumPy."""

from typing import Any, NamedTuple

import numpy as np


class Network(NamedTuple):
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def from_sklearn(cls, model: Any, mean: Any = 0.0, spread: Any = 1.0) -> "Network":
        """From an MLP that was given `(inputs - mean) / spread`. The result takes the inputs as they are."""
        hidden = (model.coefs_[0].T / spread).T
        bias = model.intercepts_[0] - (hidden.T * mean).sum(1)
        return cls(*(part.astype(np.float32) for part in (hidden, bias, model.coefs_[1], model.intercepts_[1])))

    def logits(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
