"""Hub-ready folders, and uploading them."""

import json
import shutil
from pathlib import Path

from huggingface_hub import HfApi, ModelCardData
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import validate_repo_id

from hf_s4 import __version__
from hf_s4.errors import InputError
from hf_s4.text.atomic import atomic_folder

CARD = "README.md"
_MANIFEST = "export.json"
_CARD_TEXT = """---
{metadata}
---

# An S4 text simplifier

A GRU encoder and decoder that copies what is already simple and rewrites the rest. It was trained with hf-s4
{version} and has {parameters:,} learnt parameters. It loads where hf-s4 is not installed:

```python
from transformers import pipeline

simplify = pipeline("text-simplification", model="THIS_FOLDER_OR_HUB_ID", trust_remote_code=True)
simplify("The committee subsequently approved the proposal.")
```

## Training

{training}

No scores are recorded for this checkpoint; `hf-s4 evaluate` measures them. The terms of its training data apply.
"""


def export_model(out: str | Path, model: str | Path | None = None, *, slim: bool = False) -> None:
    """Write weights, tokenizer, remote code and card. A `slim` folder has no code or vectors, and needs hf-s4."""
    with atomic_folder(out, replaceable=_is_untouched_export) as scratch:
        from safetensors.torch import save_file

        from hf_s4.checkpoints import TABLE_KEYS, WEIGHTS, find_checkpoint, load_checkpoint
        from hf_s4.vectors import load_vectors

        source = find_checkpoint(model)
        network, tokenizer = load_checkpoint(source)
        network.config.architectures = [type(network).__name__]
        network.save_pretrained(scratch)
        tokenizer.save_pretrained(scratch)
        if slim:
            if network.config.vectors_fingerprint != load_vectors().fingerprint:
                raise InputError(f"{source} was not trained on the bundled vectors, so it cannot leave its own out")
            weights = {name: value for name, value in network.state_dict().items() if name not in TABLE_KEYS}
            save_file(weights, scratch / WEIGHTS, {"format": "pt"})
            for code in scratch.glob("*.py"):
                code.unlink()
        if (source / CARD).is_file():
            shutil.copyfile(source / CARD, scratch / CARD)
        else:
            (scratch / CARD).write_text(_new_card(source, network.num_parameters()), encoding="utf-8")
        shutil.copymode(scratch / "config.json", scratch / WEIGHTS)  # safetensors writes for the owner alone
        _seal(scratch)


def export_dataset(out: str | Path, dataset: str | Path) -> None:
    """Copy the Parquet files and the card that `hf-s4 dataset` wrote, and nothing else that lies beside them."""
    source = Path(dataset)
    files = [source / CARD, *source.glob("data/*.parquet")]
    if len(files) < 2 or not files[0].is_file():
        raise InputError(f"{dataset} is not a folder written by `hf-s4 dataset`: it needs {CARD} and data/*.parquet")
    with atomic_folder(out, replaceable=_is_untouched_export) as scratch:
        (scratch / "data").mkdir()
        for file in files:
            shutil.copyfile(file, scratch / file.relative_to(source))
        _seal(scratch)


def check_repo_id(repo_id: str) -> None:
    try:
        validate_repo_id(repo_id)
    except HFValidationError:
        raise InputError(f"{repo_id!r} cannot name a Hub repository: give USER/NAME") from None


def upload(folder: str | Path, repo_id: str, *, dataset: bool = False, private: bool = False) -> str:
    """Send an exported folder to the Hub, and give the repository's address."""
    api, kind = HfApi(), "dataset" if dataset else "model"
    try:
        repo = api.create_repo(repo_id, repo_type=kind, private=private, exist_ok=True)
        if private and not api.repo_info(repo.repo_id, repo_type=kind).private:
            raise InputError("that repository already exists and is public, so nothing was sent")
        api.upload_folder(repo_id=repo.repo_id, folder_path=folder, repo_type=kind, ignore_patterns=[_MANIFEST])
    except Exception as error:  # the Hub's client raises its transport's errors too
        reason = " ".join(str(error).split())[:300]
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403):
            reason = "the Hub refused access; `hf auth login` stores a token, which must be allowed to write there"
        raise InputError(f"{folder} is written, but the upload to {repo_id} failed: {reason}") from None
    return str(repo)


def _new_card(source: Path, parameters: int) -> str:
    training = "This checkpoint's folder held no record of its training."
    if (source / "run.json").is_file():
        record = json.loads((source / "run.json").read_text(encoding="utf-8"))
        names = ", ".join(f"`{Path(path).name.replace('`', '')}`" for path in record["data"])
        training = f"{record['variant']}, on {record['pairs']:,} pairs from {names}. `config.json` has its settings."
    metadata = ModelCardData(language="en", library_name="transformers", tags=["text-simplification", "s4"]).to_yaml()
    return _CARD_TEXT.format(metadata=metadata, version=__version__, parameters=parameters, training=training)


def _sizes(folder: Path) -> dict[str, int]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and file != folder / _MANIFEST)
    return {file.relative_to(folder).as_posix(): file.stat().st_size for file in files}


def _seal(folder: Path) -> None:
    (folder / _MANIFEST).write_text(json.dumps({"format_version": 1, "files": _sizes(folder)}), encoding="utf-8")


def _is_untouched_export(folder: Path) -> bool:
    """An earlier export may be replaced, unless someone has added to it or edited its card."""
    try:
        return json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))["files"] == _sizes(folder)
    except (OSError, ValueError, KeyError, TypeError):
        return False
