"""Where a neural model runs."""

import os
import re
import shutil
import warnings
from functools import cache

from paraphrase.errors import UserError
from paraphrase.progress import note

VARIABLE = "PARAPHRASE_DEVICE"


def device() -> str:
    return _device(os.environ.get(VARIABLE) or "auto")


@cache
def _device(choice: str) -> str:
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", choice):
        raise UserError(f"{VARIABLE} is '{choice}'. Set it to auto, cpu, cuda or cuda:N.")
    if choice == "cpu":
        return choice
    import torch

    if choice == "auto" and not torch.cuda.is_available():
        return "cpu"
    gpu = "cuda" if choice == "auto" else choice
    try:
        # A GPU counts as available even if this build has no kernels for it, so run some.
        with warnings.catch_warnings(action="ignore"):
            ones = torch.ones(2, 2, device=gpu)
            (ones @ ones).sum().item()
    except Exception as error:  # A build without CUDA raises an AssertionError.
        problem = f"PyTorch cannot use the GPU ({str(error).strip().splitlines()[0]})"
        if choice != "auto":
            raise UserError(f"{VARIABLE} is '{choice}', but {problem}. Set it to auto.") from error
        note(f"{problem}, so the models run on the CPU.")
        os.environ[VARIABLE] = "cpu"  # Workers need not find that out, and say so, again.
        return "cpu"
    return gpu


def may_use_gpu() -> bool:
    """As far as can be told without loading PyTorch."""
    choice = os.environ.get(VARIABLE) or "auto"
    return bool(shutil.which("nvidia-smi")) if choice == "auto" else choice != "cpu"


def has_gpu() -> bool:
    return may_use_gpu() and device() != "cpu"
