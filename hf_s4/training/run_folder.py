"""A run's output folder: whose it is, and the finished model at its top."""

import hashlib
import json
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hf_s4.errors import InputError
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.text.atomic import atomic_file
from hf_s4.text.pairs import Pair
from hf_s4.training.settings import Settings

RECORD = "run.json"
_RECORD_VERSION = 1
# Settings that may differ when a run is resumed.
_FREE = ("data", "recipe", "logging_", "log_", "disable_tqdm", "report_to", "dataloader_", "resume_from", "local_rank")


def refuse_foreign(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: give a folder as --output_dir")
    if folder.is_dir() and not (folder / RECORD).is_file() and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} already holds other work: give a new or empty --output_dir")


def describe(settings: Settings, rows: Sequence[Pair]) -> dict[str, Any]:
    digest = hashlib.sha256()
    for row in rows:
        digest.update(json.dumps(row).encode())
    values = {**asdict(settings.run), **settings.model, **settings.trainer}
    record = {"format_version": _RECORD_VERSION, "pairs": len(rows), "pairs_sha256": digest.hexdigest(), **values}
    return json.loads(json.dumps(record, default=str))


def refuse_other_run(folder: Path, record: dict[str, Any]) -> None:
    if not (folder / RECORD).is_file():
        return
    try:
        earlier = dict(json.loads((folder / RECORD).read_text(encoding="utf-8")))
    except (ValueError, TypeError):
        earlier = {}
    changed = [name for name in {**earlier, **record} if earlier.get(name) != record.get(name)]
    if changed := [name for name in changed if not name.startswith(_FREE)]:
        raise InputError(
            f"{folder} holds another run, which differs in {', '.join(changed[:4])}: "
            "repeat its command to resume it, or give a new --output_dir"
        )


def claim(folder: Path, record: dict[str, Any]) -> None:
    with atomic_file(folder / RECORD) as file:
        json.dump(record, file, indent=2)


def is_finished(folder: Path) -> bool:
    return (folder / "config.json").is_file()


def publish(model: S4Model, tokenizer: S4Tokenizer, folder: Path) -> None:
    """Save beside what the folder already holds. The config arrives last, so a folder that has one is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".saving-") as scratch:
        model.save_pretrained(scratch)
        tokenizer.save_pretrained(scratch)
        for file in sorted(Path(scratch).iterdir(), key=lambda file: file.name == "config.json"):
            file.replace(folder / file.name)
