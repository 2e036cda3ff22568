"""Our own file format: one safetensors file with the codes, the scales and the words."""

import json
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from hf_s4.errors import InputError
from hf_s4.text.atomic import atomic_file
from hf_s4.vectors.table import VectorTable

FORMAT_VERSION = 1
# One metadata key, because safetensors writes several in no fixed order and a rebuilt file should be identical.
_KEY = "hf_s4_vectors"


def save_vectors(table: VectorTable, path: str | Path, *, source: str = "") -> None:
    """Write a table that `load_vectors` opens without parsing. `source` records where the vectors came from."""
    words = np.frombuffer(json.dumps(table.words, separators=(",", ":")).encode(), dtype=np.uint8)
    about = {"version": FORMAT_VERSION, "fingerprint": table.fingerprint, "source": source}
    tensors = {"codes": np.ascontiguousarray(table.codes), "scales": table.scales, "words": words}
    with atomic_file(path, "wb") as file:
        file.write(save(tensors, {_KEY: json.dumps(about)}))


def read_stored(path: Path) -> VectorTable:
    try:
        with safe_open(path, framework="np") as file:
            if _KEY not in (file.metadata() or {}):
                raise InputError(f"{path} is a safetensors file, but not a table of word vectors")
            about = json.loads(file.metadata()[_KEY])
            if about["version"] > FORMAT_VERSION:
                raise InputError(
                    f"{path} has format version {about['version']}, and this hf-s4 reads up to {FORMAT_VERSION}. "
                    "Upgrade hf-s4."
                )
            words = json.loads(file.get_tensor("words").tobytes())
            table = VectorTable(words, file.get_tensor("codes"), file.get_tensor("scales"))
    except InputError:
        raise
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged or cut short ({error})") from error
    if table.fingerprint != about.get("fingerprint"):
        raise InputError(f"{path} is damaged: its contents do not match its fingerprint")
    return table
