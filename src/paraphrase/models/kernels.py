"""Faster inference for a frozen PyTorch model."""

from typing import Any

import numpy as np
import torch

from paraphrase.models.precision import device

BATCH_TOKENS = 512
"""Enough to keep a core busy. Larger batches lose more to page faults than they gain."""


class PackedLinear(torch.nn.Module):
    """A linear layer on oneDNN, with its weights laid out for the processor once.

    PyTorch's own goes through MKL, which reaches under half of that speed on AMD processors.
    """

    def __init__(self, layer: Any, dtype: Any) -> None:
        super().__init__()
        self.packed = torch.ops.mkldnn._reorder_linear_weight(
            layer.weight.detach().to(dtype), BATCH_TOKENS
        )
        self.bias = None if layer.bias is None else layer.bias.detach().to(dtype)

    @property
    def weight(self) -> Any:
        """A few architectures read a layer's weights instead of calling it."""
        return self.packed.to_dense().float()

    def forward(self, inputs: Any) -> Any:
        inputs = inputs.to(self.packed.dtype)
        product = torch.ops.mkldnn._linear_pointwise(inputs, self.packed, self.bias, "none", [], "")
        return product.float()


class RoundedLinear(torch.nn.Module):
    """A linear layer in bfloat16 on PyTorch's own kernels, for a GPU or where oneDNN has none."""

    def __init__(self, layer: Any, dtype: Any) -> None:
        super().__init__()
        self.layer = layer.to(dtype)

    @property
    def weight(self) -> Any:
        return self.layer.weight.float()

    def forward(self, inputs: Any) -> Any:
        return self.layer(inputs.to(self.layer.weight.dtype)).float()


def accelerate(model: Any, precision: str) -> Any:
    """Freeze `model` on the best device. Only its linear layers compute in `precision`."""
    model.eval().requires_grad_(False).to(device())
    onednn = device() == "cpu" and torch.backends.mkldnn.is_available()
    if precision == "bfloat16":
        onednn = onednn and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    elif not onednn:
        return model
    replacement = PackedLinear if onednn else RoundedLinear
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is torch.nn.Linear:
                setattr(parent, name, replacement(child, getattr(torch, precision)))
    return model


def length_batches(lengths: Any) -> list[np.ndarray]:
    """Row numbers in batches of like length, so that little of the work is padding."""
    budget = BATCH_TOKENS * (32 if device() == "cuda" else 1)
    order = np.argsort(-np.asarray(lengths), kind="stable")
    batches = []
    while len(order):
        size = max(1, budget // max(1, lengths[order[0]]))
        batches.append(order[:size])
        order = order[size:]
    return batches
