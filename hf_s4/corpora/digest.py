"""A digest of everything that decides a dataset. The `datasets` cache alone sees paths, not what is in them."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_CODE = ("text", "vectors", "alignment", "corpora", "pretrained/vectors.safetensors")


def digest(paths: Iterable[Path]) -> str:
    """Changes with any file at or under `paths`, and with the code and vectors that would process them."""
    total = hashlib.sha256()
    for root in [*paths, *(_PACKAGE / part for part in _CODE)]:
        for path in _files(root, depth=4):
            total.update(bytes(path.relative_to(root)))
            try:
                with path.open("rb") as file:
                    total.update(hashlib.file_digest(file, "sha256").digest())
            except OSError:  # The reader reports it.
                total.update(b"unreadable")
    return total.hexdigest()


def _files(path: Path, depth: int) -> list[Path]:
    """Unlike rglob, this follows links to folders, as the readers do."""
    if path.is_dir() and depth:
        inside = (entry for entry in sorted(path.iterdir()) if not entry.name.startswith((".", "__pycache__")))
        return [file for entry in inside for file in _files(entry, depth - 1)]
    return [path] if path.is_file() else []
