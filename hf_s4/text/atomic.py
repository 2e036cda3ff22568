"""Writing a file or a folder so that it is either whole and new, or as it was."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from hf_s4.errors import InputError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def atomic_file(path: str | Path, mode: str = "w") -> Iterator[IO[Any]]:
    """An open file ("w": UTF-8, line ends as written; or "wb") that replaces `path` if the block succeeds.

    A symbolic link is written through and permissions are kept. A pipe or a device is written directly.
    """
    options: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise InputError(f"{path} is a folder: give the name of a file to write")
    descriptor = _descriptor(Path(path))
    if descriptor is not None or (target.exists() and not target.is_file()):
        descriptor = os.open(target, os.O_WRONLY) if descriptor is None else os.dup(descriptor)
        with _naming(path), os.fdopen(descriptor, mode, **options) as file:
            yield file
        return
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    scratch = _beside(target, "partial")
    _create(scratch.touch, target, path)
    try:
        with _naming(path), scratch.open(mode, **options) as file:
            if target.exists():
                shutil.copymode(target, scratch)
            yield file
        with _naming(path):
            _flush(scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: str | Path, *, replaceable: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    """A scratch folder that becomes `path` if the block succeeds.

    An existing folder that holds anything is refused, unless `replaceable(path)` says that it is our own output.
    """
    target = Path(os.path.realpath(path))
    # A mount point cannot be renamed, and renaming the working folder would strand the user's shell.
    in_place = target.is_mount() or target == Path.cwd()
    scratch, old = (_beside(target / "new" if in_place else target, purpose) for purpose in ("partial", "old"))

    def contents() -> list[Path]:
        return [entry for entry in target.iterdir() if entry != scratch] if target.is_dir() else []

    def check() -> None:
        if target.exists() and not target.is_dir():
            raise InputError(f"{path} is a file: give the name of a folder to write")
        if contents() and not (replaceable and replaceable(target)):
            raise InputError(f"{path} already holds other files: give a new or empty folder")

    check()
    _create(scratch.mkdir, target, path)
    try:
        with _naming(path):
            yield scratch
            for file in scratch.rglob("*"):
                if file.is_file():
                    _flush(file)
        check()
        if in_place:
            moves = [(entry, old / entry.name) for entry in contents()]
            moves += [(entry, target / entry.name) for entry in scratch.iterdir()]
            old.mkdir()
        elif target.exists():
            shutil.copymode(target, scratch)
            moves = [(target, old), (scratch, target)]
        else:
            moves = [(scratch, target)]
        _rename_all(moves)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or undo those made."""
    with ExitStack() as undo:
        for source, destination in moves:
            source.rename(destination)
            undo.callback(destination.rename, source)
        undo.pop_all()


def _descriptor(path: Path) -> int | None:
    """The open descriptor that a path such as /dev/stdout names. Replacing its file would undo the shell's `>>`."""
    for _ in range(40):
        if path.name.isdigit() and os.path.realpath(path.parent) in ("/dev/fd", f"/proc/{os.getpid()}/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _beside(target: Path, purpose: str) -> Path:
    return target.with_name(f".{target.name[:48]}.{secrets.token_hex(4)}.{purpose}")


def _create(make: Callable[[], None], target: Path, name: str | Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        make()
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from None


def _flush(path: Path) -> None:
    with path.open("rb+" if os.name == "nt" else "rb") as file:
        os.fsync(file.fileno())


@contextmanager
def _naming(path: str | Path) -> Iterator[None]:
    """A full disk is reported without a file name; add the one that the user gave."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise OSError(error.errno, os.strerror(error.errno), str(path)) from None
        raise
