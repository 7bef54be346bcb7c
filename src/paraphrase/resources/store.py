"""Folders in the cache that are built once, whole or not at all, and checked on every use."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.progress import note
from paraphrase.resources.checksum import manifest
from paraphrase.resources.locate import cache_dir

MANIFEST = ".manifest.json"
Build = Callable[[Path, Path], None]


def stored(name: str, build: Build) -> Path:
    """The cache's folder `name`. If it is missing, `build(folder, scratch)` fills it first."""
    folder = cache_dir() / name
    if not folder.exists():
        try:
            _create(folder, build)
        except OSError as error:
            raise UserError(
                f"Could not write {folder}: {error}. Make room there, or set PARAPHRASE_CACHE to "
                "a folder that you can write to."
            ) from error
    try:
        intact = json.loads((folder / MANIFEST).read_bytes()) == manifest(folder)
    except (OSError, ValueError):
        intact = False
    if not intact:
        raise UserError(
            f"The files in {folder} are damaged: they no longer match their checksums. "
            "Delete that folder and run again to fetch it anew."
        )
    return folder


def _create(folder: Path, build: Build) -> None:
    from filelock import FileLock, Timeout

    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        lock.acquire(timeout=1)
    except Timeout:
        note(f"Waiting for another process to fetch {folder.name}.")
        lock.acquire()
    # The name is fixed, so that whatever a killed run left is cleared by the next.
    work = folder.with_name(f".{folder.name}.partial")
    try:
        if folder.exists():
            return
        shutil.rmtree(work, ignore_errors=True)
        content, scratch = work / "content", work / "scratch"
        for path in (work, content, scratch):
            path.mkdir(mode=0o700)
        build(content, scratch)
        (content / MANIFEST).write_text(json.dumps(manifest(content), indent=1), encoding="utf-8")
        content.rename(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)
        lock.release()
