"""Files of tensors, which a run that is killed leaves whole or not at all."""

from pathlib import Path
from typing import Any

import torch


def save(state: dict[str, Any], path: Path, writer: int = 0) -> None:
    """`writer` keeps apart processes that may write one file at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".partial-{writer}")
    torch.save(state, partial)
    partial.replace(path)


def load(path: Path, *, mmap: bool = False) -> dict[str, Any]:
    return dict(torch.load(path, weights_only=True, map_location="cpu", mmap=mmap))
