"""An estimator on disk: a folder with its heads in JSON and its arrays in safetensors."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from hf_s4.errors import InputError
from hf_s4.quality.estimator import Estimator, Head
from hf_s4.quality.fluency import Fluency
from hf_s4.quality.forest import Forest
from hf_s4.quality.inspector import Inspector
from hf_s4.quality.labels import CRITERIA
from hf_s4.quality.network import Network
from hf_s4.quality.ngrams import NgramModel
from hf_s4.quality.tagger import Tagger
from hf_s4.text.atomic import atomic_folder
from hf_s4.vectors import load_vectors

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parents[1] / "pretrained" / "quality"
_HEADS, _ARRAYS = "estimator.json", "arrays.safetensors"


def _files(estimator: Estimator) -> dict[str, bytes]:
    (tagger, (word_model, tag_model)), broken, falsified = estimator.inspector
    parts: dict[str, Any] = {"tagger": tagger.network, "words": word_model, "tags": tag_model}
    parts |= {"broken": broken, "falsified": falsified}
    heads = {criterion: estimator.heads[criterion]._asdict() for criterion in CRITERIA}
    parts |= {criterion: head.pop("forest") for criterion, head in heads.items()}
    arrays = {f"{name}.{field}": array for name, part in parts.items() for field, array in part._asdict().items()}
    packed = save({name: np.ascontiguousarray(a) for name, a in (arrays | {"projection": tagger.projection}).items()})
    about = {
        "version": FORMAT_VERSION,
        "vectors": load_vectors().fingerprint,
        "arrays": _digest(packed),
        "heads": heads,
    }
    return {_HEADS: f"{json.dumps(about, indent=1)}\n".encode(), _ARRAYS: packed}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def fingerprint(estimator: Estimator) -> str:
    return _digest(_files(estimator)[_HEADS])


def save_estimator(estimator: Estimator, folder: str | Path) -> None:
    """Write a self-contained folder. An earlier estimator there is replaced; a folder with anything else is refused."""
    with atomic_folder(folder, replaceable=_holds_only_an_estimator) as scratch:
        for name, data in _files(estimator).items():
            (scratch / name).write_bytes(data)


def _holds_only_an_estimator(folder: Path) -> bool:
    return {path.name for path in folder.iterdir()} == {_HEADS, _ARRAYS}


def load_estimator(folder: str | Path | None = None) -> Estimator:
    """The estimator that `hf-s4 train-quality` wrote to `folder`, or the bundled one, which is loaded once."""
    return _bundled() if folder is None else _read(Path(folder))


@cache
def _bundled() -> Estimator:
    return _read(BUNDLED)


def _read(folder: Path) -> Estimator:
    if not (folder / _HEADS).is_file():
        raise InputError(f"{folder} is not a quality estimator: it has no {_HEADS}. `hf-s4 train-quality` writes one.")
    try:
        about = json.loads((folder / _HEADS).read_bytes())
        if about["version"] > FORMAT_VERSION:
            raise InputError(
                f"{folder} has format version {about['version']}, and this hf-s4 reads up to {FORMAT_VERSION}. "
                "Upgrade hf-s4."
            )
        if about["vectors"] != load_vectors().fingerprint:
            raise InputError(f"{folder} was trained with other word vectors than this hf-s4 has. Train it again.")
        packed = (folder / _ARRAYS).read_bytes()
        if _digest(packed) != about["arrays"]:
            raise InputError(f"{folder / _ARRAYS} is damaged or cut short")
        estimator = _assemble(about["heads"], load(packed))
        # Scoring one pair uses every weight, so an edited file fails here and not halfway through a run.
        estimator.estimate_pair("Owls hunt.", "Owls hunt.")
    except InputError:
        raise
    except (SafetensorError, FileNotFoundError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{folder}: the estimator is damaged ({type(error).__name__}: {error})") from error
    return estimator


def _assemble(heads: dict[str, Any], arrays: dict[str, np.ndarray]) -> Estimator:
    def part(kind: Any, name: str) -> Any:
        return kind(*(arrays[f"{name}.{field}"] for field in kind._fields))

    tagger = Tagger(arrays["projection"], part(Network, "tagger"))
    fluency = Fluency(tagger, (part(NgramModel, "words"), part(NgramModel, "tags")))
    inspector = Inspector(fluency, part(Network, "broken"), part(Network, "falsified"))
    return Estimator(inspector, {name: Head(**heads[name], forest=part(Forest, name)) for name in CRITERIA})
