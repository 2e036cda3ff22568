import numpy as np
import pytest

from hf_s4.vectors import VectorTable


@pytest.fixture(scope="session")
def compass():
    """Vectors that can be worked by hand: cos(north, east) = 0, cos(north, veer) = 0.8, cos(east, veer) = 0.6."""
    vectors = {"north": [0, 1], "east": [1, 0], "south": [0, -1], "veer": [3, 4], "far": [0, 4]}
    return VectorTable(list(vectors), np.array(list(vectors.values()), np.int8), np.ones(5, np.float32))
