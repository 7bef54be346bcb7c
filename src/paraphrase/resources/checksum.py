"""Checksums of model files and folders."""

import hashlib
import json
from pathlib import Path


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def manifest(folder: Path) -> dict[str, str]:
    """The checksum of every file in a folder, by relative path. Hidden files are no part of it."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    visible = (name for name in names if "/." not in f"/{name}")
    return {name: sha256(folder / name) for name in visible if (folder / name).is_file()}


def describe_local(path: Path) -> str:
    """A user's file or folder as a signature names it: by content, wherever it lies."""
    if path.is_dir():
        digest = hashlib.sha256(json.dumps(manifest(path)).encode()).hexdigest()
    else:
        digest = sha256(path)
    return f"{path.absolute().name}@sha256:{digest[:12]}"
