"""The small head. From one reading, it says whether the first sentence says all of the second."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn.functional import dropout, gelu, logsigmoid

from paraphrase.general.network import LABELS, WIDTH

SHIPPED = Path(__file__).parent / "head.safetensors"
SEPARATOR = 2
PARTS = 3  # The first token, the rest of the first sentence, and the second.


def parts_of(tokens: Any) -> Any:
    """The number of tokens in each part of a reading."""
    cut = int((tokens == SEPARATOR).nonzero()[0])
    return torch.tensor([1, cut, len(tokens) - cut - 1])


def both_ways(forward: Any, backward: Any) -> Any:
    """The log-odds that both directions hold, from those of each."""
    chance = (logsigmoid(forward) + logsigmoid(backward)).clamp(max=-1e-7)
    return chance - torch.log(-torch.expm1(chance))


class Head(nn.Module):
    """Several members side by side. Each has one hidden layer on every token, pooled by part."""

    def __init__(self, layers: list[int], members: int, units: int) -> None:
        super().__init__()
        inputs, pooled = WIDTH * len(layers), 2 * PARTS * units
        self.register_buffer("layers", torch.tensor(layers))
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("spread", torch.ones(inputs))
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))  # Slope and intercept.
        self.hidden = nn.Parameter(torch.randn(members * units, inputs) * 0.5)
        self.shift = nn.Parameter(torch.zeros(members * units))
        self.output = nn.Parameter(torch.randn(members, pooled) * 0.02)
        self.labels = nn.Parameter(torch.zeros(len(LABELS), members))
        self.bias = nn.Parameter(torch.ones(members))

    def forward(self, states: Any, parts: Any, logits: Any, dropped: float = 0.0) -> Any:
        """Each member's log-odds for each reading. The readings' tokens lie end to end."""
        count, members = len(logits), len(self.bias)
        inputs = (states - self.centre).div_(self.spread * len(self.spread) ** 0.5)
        hidden = dropout(gelu(inputs @ self.hidden.T + self.shift), dropped)
        pools = [torch.segment_reduce(hidden, how, lengths=parts) for how in ("mean", "max")]
        pooled = torch.cat(pools, 1).view(count, 2 * PARTS, members, -1).transpose(1, 2).flatten(2)
        return (pooled * self.output).sum(2) + logits @ self.labels + self.bias

    def probability(self, odds: Any) -> np.ndarray:
        """Calibrated."""
        slope, intercept = self.calibration.tolist()
        return 0.5 + 0.5 * np.tanh((slope * odds.double().numpy() + intercept) / 2)

    def save(self, path: Path) -> None:
        save_file(self.state_dict() | {"hidden": self.hidden.detach().half()}, path)

    @classmethod
    def load(cls, path: Path) -> "Head":
        weights = load_file(path)
        members = len(weights["bias"])
        with torch.random.fork_rng([]):
            head = cls(weights["layers"].tolist(), members, len(weights["hidden"]) // members)
        head.load_state_dict(weights)
        return head.float().requires_grad_(False)
