"""The number format in which a neural model is trained."""

from typing import Any

from paraphrase.models.device import device


def resolve(precision: str) -> str:
    """`auto` is bfloat16 where the hardware computes in it; elsewhere it would be emulated."""
    if precision != "auto":
        return precision
    import torch

    if device() == "cpu":
        native = torch.cpu._is_avx512_bf16_supported()
    else:
        native = torch.cuda.get_device_capability(device()) >= (8, 0)
    return "bfloat16" if native else "float32"


def autocast(precision: str) -> Any:
    import torch

    enabled = resolve(precision) == "bfloat16"
    return torch.autocast(torch.device(device()).type, torch.bfloat16, enabled=enabled)
