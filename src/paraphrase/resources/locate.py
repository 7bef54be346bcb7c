"""Where corpora and models are looked for."""

import os
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path


def cache_dir() -> Path:
    chosen = os.environ.get("PARAPHRASE_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("paraphrase")


def find(names: Sequence[str], folders: Sequence[str]) -> Path | None:
    """The first of these relative paths in $PARAPHRASE_DATA, then `folders`, then the cache."""
    roots = (os.environ.get("PARAPHRASE_DATA"), *folders, cache_dir())
    candidates = (Path(root).expanduser() / name for root in roots if root for name in names)
    return next((path for path in candidates if path.exists()), None)


def local(source: str) -> list[Path]:
    """The file or folder that a model parameter names; nothing if it is a published name."""
    path = Path(source).expanduser()
    return [path] if source and path.exists() else []
