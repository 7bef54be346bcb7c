"""How long a network's work will take: its multiplications, at the speed of a timed product."""

import time
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from paraphrase.models.device import has_gpu
from paraphrase.progress import note
from paraphrase.resources.hub import snapshot
from paraphrase.text.sentence import TextPairs

if TYPE_CHECKING:
    from paraphrase.models.pair_reading import PairReading

LONG_SECONDS = 120
MANY_PAIRS = 500  # For fewer, loading the model to count its weights is not worth the time.
IN_PRODUCTS = 0.75  # The share of a transformer's time on sentence pairs that its products take.
ROWS, WIDTH = 512, 1024


@cache
def _seconds_per_multiplication(precision: str) -> float:
    import torch

    from paraphrase.models.frozen import freeze

    layer = torch.nn.ModuleList([torch.nn.Linear(WIDTH, WIDTH)])
    freeze(layer, precision)
    rows, times = torch.ones(ROWS, WIDTH), []
    for _ in range(5):
        start = time.perf_counter()
        layer[0](rows)
        times.append(time.perf_counter() - start)
    return min(times) / (ROWS * WIDTH * WIDTH)


def weights_in(part: Any) -> int:
    """Those that multiply every token."""
    return sum(m.weight.numel() for m in part.modules() if hasattr(m, "in_features"))


def seconds(weights: int, tokens: float, precision: str) -> float:
    """Of a forward pass, on one core. Nothing is foretold of a GPU."""
    if has_gpu():
        return 0
    return weights * tokens * _seconds_per_multiplication(precision) / IN_PRODUCTS


def side_by_side(tasks: Sequence[float], workers: int) -> float:
    """The seconds of tasks that go, in order, each to the first worker that is free."""
    ends = [0.0] * workers
    for task in tasks:
        ends[ends.index(min(ends))] += task
    return max(ends)


def foretell(title: str, expected: float) -> None:
    if expected >= LONG_SECONDS:
        note(f"{title} will take about {expected / 60:,.0f} minutes.")


def foretell_reading(reading: "PairReading", pairs: TextPairs, workers: int) -> None:
    if len(pairs) < MANY_PAIRS or has_gpu():
        return
    from paraphrase.models.pair_model import PairModel

    model = PairModel(snapshot(reading.model, reading.revision))
    tokens = 2 * model.lengths(pairs).clip(max=model.max_tokens).sum()
    expected = seconds(weights_in(model.model), tokens, reading.precision) / workers
    foretell(f"Reading {len(pairs):,} pairs with {reading.model}", expected)
