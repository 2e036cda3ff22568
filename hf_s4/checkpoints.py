"""Opening a checkpoint, with a clear message when it is not one.

A *slim* checkpoint, such as the bundled one, leaves out its frozen vectors and names the bundled table by its
fingerprint, so that the package holds the table once.
"""

import json
import re
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from huggingface_hub.errors import StrictDataclassError
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import GenerationConfig

from hf_s4.errors import InputError
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.vectors import load_vectors

BUNDLED = Path(__file__).parent / "pretrained" / "simplifier"
WEIGHTS = "model.safetensors"
TABLE_KEYS = ("table.codes", "table.scales")


def find_checkpoint(source: str | Path | None) -> Path:
    """The folder of the bundled checkpoint (None), a local one, or one downloaded from the Hub."""
    if source is None:
        return BUNDLED
    path = Path(source).expanduser()
    if path.is_dir():
        return path
    if path.exists():
        raise InputError(f"{source} is a file: give the checkpoint's folder")
    if isinstance(source, Path) or not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", source) or path.parent.is_dir():
        raise InputError(f"there is no checkpoint folder {source}")
    try:
        return Path(snapshot_download(source, allow_patterns=["*.json", "*.md", WEIGHTS]))
    except Exception as error:  # the Hub's client raises its transport's errors too
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"{source} is not a folder, and the Hub did not give it: {reason}") from None


def load_checkpoint(source: str | Path | None = None, **changes: Any) -> tuple[S4Model, S4Tokenizer]:
    """The model, in evaluation mode, and its tokenizer. `changes` override config fields. No stored code is run."""
    folder = find_checkpoint(source)
    for name in ("config.json", WEIGHTS, "vocab.json"):
        if not (folder / name).is_file():
            raise InputError(f"{folder} is not an S4 checkpoint: it has no {name}")
    try:
        stored = json.loads((folder / "config.json").read_text(encoding="utf-8-sig"))
        if not isinstance(stored, dict) or stored.get("model_type") != S4Config.model_type:
            raise ValueError("its config.json is not an S4 model's")
        model = S4Model(S4Config(**{**stored, **changes}))
        model.load_state_dict(_weights(folder, model.config))
        if (folder / "generation_config.json").is_file():
            model.generation_config = GenerationConfig.from_pretrained(folder)
        substitutes = folder / "substitutes.json"
        tokenizer = S4Tokenizer(str(folder / "vocab.json"), str(substitutes) if substitutes.exists() else None)
        if tokenizer.vocab_size != model.config.vocab_size:
            raise ValueError("its vocab.json belongs to another model")
    except SafetensorError:
        raise InputError(f"{folder / WEIGHTS} is cut short or damaged") from None
    except json.JSONDecodeError as error:
        raise InputError(f"a JSON file in {folder} is cut short or damaged: {error}") from None
    except (ValueError, TypeError, KeyError, RuntimeError, StrictDataclassError) as error:
        raise InputError(f"cannot load {folder}: {' '.join(str(error).split())[:300]}") from None
    return model.eval(), tokenizer


def _weights(folder: Path, config: S4Config) -> dict[str, torch.Tensor]:
    weights = load_file(folder / WEIGHTS)
    if TABLE_KEYS[0] not in weights:
        table = load_vectors()
        if table.fingerprint != config.vectors_fingerprint:
            raise ValueError(f"it needs the vector table {config.vectors_fingerprint}, which is not the bundled one")
        weights.update(zip(TABLE_KEYS, (torch.tensor(table.codes), torch.tensor(table.scales)), strict=True))
    return weights
