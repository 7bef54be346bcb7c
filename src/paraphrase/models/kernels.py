"""Fast inference for a frozen PyTorch model, where no value depends on its batch."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from paraphrase.models.device import device

BATCH_TOKENS = 512
"""Enough to keep a core busy. Larger batches lose more to page faults than they gain."""

MIN_ROWS = 16
"""For very few rows oneDNN may choose another kernel, which would round differently."""

FIXED_TOKENS = {"cpu": 128, "cuda": 4096}
"""Without oneDNN every batch is filled up to this, so a lone text pays for all of it."""


class PackedLinear(torch.nn.Module):
    """A linear layer on oneDNN, with its weights laid out for the processor once.

    PyTorch's own goes through MKL, which reaches under half of that speed on AMD processors.
    """

    def __init__(self, weight: Any, bias: Any, precision: str) -> None:
        super().__init__()
        dtype = getattr(torch, precision)
        self.packed = torch.ops.mkldnn._reorder_linear_weight(weight.to(dtype), BATCH_TOKENS)
        self.bias = None if bias is None else bias.to(dtype)

    @property
    def weight(self) -> Any:
        """A few architectures read a layer's weights instead of calling it."""
        return self.packed.to_dense().float()

    def forward(self, inputs: Any) -> Any:
        rows = inputs.to(self.packed.dtype).reshape(-1, inputs.size(-1))
        count = len(rows)
        if count < MIN_ROWS:
            rows = torch.nn.functional.pad(rows, (0, 0, 0, MIN_ROWS - count))
        product = torch.ops.mkldnn._linear_pointwise(rows, self.packed, self.bias, "none", [], "")
        return product[:count].float().view(*inputs.shape[:-1], -1)


class PlainLinear(torch.nn.Module):
    """A linear layer on PyTorch's own kernels, for a GPU or where oneDNN has none."""

    def __init__(self, weight: Any, bias: Any, precision: str) -> None:
        super().__init__()
        self.rounded = weight.to(getattr(torch, precision))
        self.bias = None if bias is None else bias.to(self.rounded.dtype)

    @property
    def weight(self) -> Any:
        return self.rounded.float()

    def forward(self, inputs: Any) -> Any:
        inputs = inputs.to(self.rounded.dtype)
        return torch.nn.functional.linear(inputs, self.rounded, self.bias).float()


def on_onednn(precision: str) -> bool:
    available = device() == "cpu" and torch.backends.mkldnn.is_available()
    return available and (precision == "float32" or torch.ops.mkldnn._is_mkldnn_bf16_supported())


def accelerate(model: Any, precision: str) -> Any:
    """Freeze `model` on the best device. Only its linear layers compute in `precision`."""
    model.eval().requires_grad_(False).to(device())
    replacement = PackedLinear if on_onednn(precision) else PlainLinear
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is torch.nn.Linear:
                setattr(parent, name, replacement(child.weight, child.bias, precision))
    return model


def length_batches(lengths: np.ndarray, precision: str) -> list[np.ndarray]:
    """Row numbers in batches of one exact length, since padding changes the rounding.

    Only oneDNN rounds alike at every batch size. Elsewhere rows repeat to fill one shape a length.
    """
    fixed = not on_onednn(precision)
    budget = FIXED_TOKENS[torch.device(device()).type] if fixed else BATCH_TOKENS
    batches = []
    for length in np.unique(lengths):
        rows, size = np.flatnonzero(lengths == length), max(1, budget // max(1, length))
        for batch in np.array_split(rows, -(-len(rows) // size)):
            batches.append(np.resize(batch, size) if fixed else batch)
    return batches


@torch.inference_mode()
def in_batches(
    run: Callable[[list], np.ndarray], items: Sequence, lengths: np.ndarray, precision: str
) -> np.ndarray:
    """The row that `run` gives for each item."""
    found: dict[int, np.ndarray] = {}
    for batch in length_batches(lengths, precision):
        found.update(zip(batch, run([items[row] for row in batch]), strict=True))
    return np.stack([found[row] for row in range(len(items))])
