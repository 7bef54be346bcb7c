"""Checksums of model files and folders."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from paraphrase.resources.locate import cache_dir

LARGE = 2**23
SETTLED_SECONDS = 3  # A later write could share the time stamp of a file newer than this.


def sha256(path: Path) -> str:
    """Like git, this reads a large file again only once its size, inode or times have changed."""
    stat = path.stat()
    identity = (path.resolve(), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    record = cache_dir() / "checksums" / hashlib.sha256(repr(identity).encode()).hexdigest()
    settled = time.time() - max(stat.st_mtime, stat.st_ctime) > SETTLED_SECONDS
    with suppress(OSError, ValueError):
        if len(known := bytes.fromhex(record.read_text())) == 32:
            return known.hex()
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if settled and stat.st_size >= LARGE:
        with suppress(OSError):
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text(digest)
    return digest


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
