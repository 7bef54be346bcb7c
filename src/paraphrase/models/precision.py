"""Where a neural model runs, and in which number format."""

import shutil
from typing import Any


def device() -> str:
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def resolve(precision: str) -> str:
    """`auto` is bfloat16 where the hardware computes in it; elsewhere it would be emulated."""
    import torch

    if precision != "auto":
        return precision
    if device() == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return "bfloat16" if native else "float32"


def autocast(precision: str) -> Any:
    import torch

    return torch.autocast(device(), torch.bfloat16, enabled=resolve(precision) == "bfloat16")


def has_gpu() -> bool:
    """Whether `device` is a GPU, without loading PyTorch on a machine that plainly has none."""
    return shutil.which("nvidia-smi") is not None and device() == "cuda"
