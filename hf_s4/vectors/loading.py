from functools import cache
from pathlib import Path

from hf_s4.vectors.stored import read_stored
from hf_s4.vectors.table import VectorTable

BUNDLED = Path(__file__).parents[1] / "pretrained" / "vectors.safetensors"


@cache
def _bundled() -> VectorTable:
    return read_stored(BUNDLED)


def load_vectors(path: str | Path | None = None) -> VectorTable:
    return _bundled() if path is None else read_stored(Path(path))
