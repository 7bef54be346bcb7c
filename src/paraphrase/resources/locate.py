"""Where corpora and models are looked for."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path


def cache_dir() -> Path:
    chosen = os.environ.get("PARAPHRASE_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("paraphrase")


def user_path(name: str | Path) -> Path:
    """A path that parameters name.

    `dvc exp run --temp` and `--queue` work in a copy of the repository, which lacks ignored files
    and whatever lies beside it. Those are found from the original, which DVC_ROOT names.
    """
    path = Path(name).expanduser()
    if path.exists() or not (root := os.environ.get("DVC_ROOT")):
        return path
    here = Path.cwd()
    copy = next((folder for folder in (here, *here.parents) if (folder / ".dvc").is_dir()), here)
    original = Path(root) / here.relative_to(copy) / path
    return original if original.exists() else path


def find(names: Sequence[str], folders: Sequence[str]) -> Path | None:
    """The first of these relative paths in $PARAPHRASE_DATA, then `folders`, then the cache."""
    roots = (os.environ.get("PARAPHRASE_DATA"), *folders, cache_dir())
    candidates = (user_path(Path(root) / name) for root in roots if root for name in names)
    return next((path for path in candidates if path.exists()), None)


def local(source: str) -> list[Path]:
    """The file or folder that a model parameter names; nothing if it is a published name."""
    path = user_path(source)
    return [path] if source and path.exists() else []
