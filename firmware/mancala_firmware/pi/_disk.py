"""Reads that are bounded, and changes that a power cut leaves either whole or undone."""

import os
import pkgutil
from contextlib import suppress
from pathlib import Path


def packaged(name: str) -> bytes:
    """One of the files in `files/`."""
    return pkgutil.get_data(__package__, f"files/{name}") or b""


def read(path: Path, limit: int) -> bytes | None:
    """None if there is no such file. One byte more than `limit` if it is too long."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        return None


def holds(path: Path, data: bytes | None) -> bool:
    return read(path, len(data or b"")) == data


def write(path: Path, data: bytes, mode: int = 0o644) -> None:
    new = _beside(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(new, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(new, path)
    finally:
        with suppress(OSError):
            new.unlink()


def link(path: Path, target: str) -> None:
    new = _beside(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    new.unlink(missing_ok=True)
    new.symlink_to(target)
    rename(new, path)


def rename(old: Path, new: Path) -> None:
    old.replace(new)
    with suppress(OSError):  # Windows can't open a folder.
        folder = os.open(new.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.mancala-new")
