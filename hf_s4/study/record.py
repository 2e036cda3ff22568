"""What a study's folder was made from, so that a rerun resumes it and never mixes two studies."""

import json
from pathlib import Path
from typing import Any

from hf_s4.errors import InputError
from hf_s4.text.atomic import atomic_file

FORMAT_VERSION = 1
RECORD = "study.json"


def claim(folder: Path, part: str, settings: dict[str, Any]) -> None:
    """Note the settings of the subfolder `part`. Once that holds work, other settings are refused."""
    record = _read(folder)
    earlier = record.get(part, {})
    changed = [name for name in {**earlier, **settings} if earlier.get(name) != settings.get(name)]
    if changed and (folder / part).exists():
        raise InputError(
            f"{folder} holds another study, which differs in {', '.join(changed[:4])}: "
            "repeat its command to resume it, or give a new folder"
        )
    with atomic_file(folder / RECORD) as file:
        json.dump({**record, "format_version": FORMAT_VERSION, part: settings}, file, indent=2)


def _read(folder: Path) -> dict[str, Any]:
    path = folder / RECORD
    if not path.is_file():
        if folder.is_file() or any(folder.glob("[!.]*")):
            raise InputError(f"{folder} already holds other work: give a new or empty folder")
        return {}
    try:
        record = dict(json.loads(path.read_bytes()))
        version = int(record["format_version"])
    except (ValueError, TypeError, KeyError):
        raise InputError(f"{path} is damaged, or is not a study's record") from None
    if version > FORMAT_VERSION:
        raise InputError(f"{path} has format version {version}, but this code reads {FORMAT_VERSION}: upgrade hf-s4")
    return record
