"""The number format of layers that are not trained."""

from typing import Any, Literal

Precision = Literal["float32", "bfloat16", "int8"]


def usable(precision: str) -> str:
    """`int8` takes an x86 processor's kernels. Elsewhere, and on a GPU, it is float32."""
    if precision != "int8":
        return precision
    from paraphrase.models import int8

    return precision if int8.available() else "float32"


def freeze(model: Any, precision: str) -> str:
    """Make `model` fast and fixed, and give the format in which to cut its batches."""
    import torch

    from paraphrase.models import int8
    from paraphrase.models.kernels import accelerate

    class Rounded(torch.nn.Module):
        def __init__(self, layer: Any) -> None:
            super().__init__()
            self.weight = layer.weight.detach()  # A few architectures read it.
            bias = torch.zeros(len(self.weight)) if layer.bias is None else layer.bias.detach()
            self.product = int8.linear(self.weight, bias)

        def forward(self, inputs: Any) -> Any:
            return self.product(inputs.flatten(0, -2)).view(*inputs.shape[:-1], -1)

    if usable(precision) == "int8":  # In the stack of layers alone: a classifier is cheap.
        stacks = [part for part in model.modules() if isinstance(part, torch.nn.ModuleList)]
        for parent in [part for stack in stacks for part in stack.modules()]:
            for name, child in parent.named_children():
                if type(child) is torch.nn.Linear and child.in_features % int8.GROUP == 0:
                    setattr(parent, name, Rounded(child))
    rest = "float32" if precision == "int8" else precision
    accelerate(model, rest)
    return rest
