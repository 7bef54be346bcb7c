"""Linear layers in 8-bit integers, with a scale for each token and each output.

Integer products are exact, so a token's values do not depend on its batch.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import torch

from paraphrase.models.kernels import on_onednn

Linear = Callable[[Any], Any]
# Without VNNI, a processor sums two products in 16 bits, so one factor may have only 7. Rounding
# the inputs does less harm than rounding the weights.
WEIGHT_LEVELS, INPUT_LEVELS = 127, 63
ZERO = INPUT_LEVELS + 1  # Inputs are unsigned.
GROUP = 64


def available() -> bool:
    return torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512") and on_onednn("float32")


@cache
def _rotation() -> Any:
    """Hadamard's matrix. A few inputs are far larger than the rest, and it spreads them out."""
    matrix = torch.ones(1, 1)
    while len(matrix) < GROUP:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix.float() / GROUP**0.5


def _scaled(rows: Any, levels: int) -> tuple[Any, Any]:
    """The rows rotated and brought within ±`levels`, and each one's scale."""
    rows = (rows.reshape(-1, GROUP) @ _rotation()).view(rows.shape)
    scale = torch.maximum(rows.amax(1, True), -rows.amin(1, True)).clamp_(1e-12) / levels
    return rows.mul_(1 / scale), scale


def linear(weight: Any, bias: Any) -> Linear:
    weight, scales = _scaled(weight, WEIGHT_LEVELS)
    packed = torch.ops.onednn.qlinear_prepack(weight.round_().to(torch.int8), None)
    zeros = torch.zeros(len(weight), dtype=torch.int64)
    rest: Any = packed, scales.view(-1), zeros, None, 1.0, 0, torch.float32, "none", [], ""

    def apply(rows: Any) -> Any:
        rows, scale = _scaled(rows, INPUT_LEVELS)
        rounded = rows.add_(ZERO + 0.5).byte()
        product = torch.ops.onednn.qlinear_pointwise(rounded, 1.0, ZERO, *rest)
        return torch.addcmul(bias, product, scale, out=product)

    return apply
