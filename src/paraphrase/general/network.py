"""The frozen cross-encoder, DeBERTa-v3, written out for speed.

It needs no `transformers`, projects its relative positions once, and takes texts of any lengths end
to end, so that no work goes on padding.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import torch
from torch.nn.functional import gelu, layer_norm, linear

from paraphrase.models import int8
from paraphrase.models.device import device

LAYERS, HEADS, WIDTH = 12, 12, 768
BUCKETS, REACH = 256, 512  # Of relative positions, each way. The far half grow logarithmically.
SCALE = (3 * WIDTH / HEADS) ** -0.5  # Attention is a sum of three terms.
LABELS = ("contradiction", "entailment", "neutral")


@lru_cache(32)
def _buckets(length: int) -> Any:
    """For each query and key, the row of their relative position."""
    gap = torch.arange(length)[:, None] - torch.arange(length)
    near = BUCKETS // 2
    far = (gap.abs() / near).log() / torch.tensor((REACH - 1) / near).log() * (near - 1)
    rows = torch.where(gap.abs() <= near, gap, (far.ceil() + near) * gap.sign()).long() + BUCKETS
    return rows.clamp(0, 2 * BUCKETS - 1).to(device())


def _norm(x: Any, weights: dict[str, Any], name: str) -> Any:
    scale, shift = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
    return layer_norm(x, (WIDTH,), scale, shift, 1e-7)


def _float32(weight: Any, bias: Any) -> int8.Linear:
    return partial(linear, weight=weight, bias=bias)


class _Layer:
    def __init__(self, weights: dict[str, Any], positions: Any, make: Any) -> None:
        def parts(*names: str) -> list[Any]:
            found = ([weights[f"{name}.{part}"] for name in names] for part in ("weight", "bias"))
            return [torch.cat(each) if len(names) > 1 else each[0] for each in found]

        roles = [f"attention.self.{role}_proj" for role in ("query", "key", "value")]
        self.weights, self.project = weights, make(*parts(*roles))
        self.merge, self.widen, self.narrow = (
            make(*parts(f"{name}.dense")) for name in ("attention.output", "intermediate", "output")
        )
        self.queries, self.keys = (
            linear(positions, *parts(role)).view(len(positions), HEADS, -1).permute(1, 2, 0)
            for role in roles[:2]
        )

    def _attend(self, projected: Any) -> Any:
        """Within one text. It scores only the relative positions that the text holds."""
        n = len(projected)
        query, key, value = projected.view(n, 3, HEADS, -1).permute(1, 2, 0, 3)
        near = slice(max(0, BUCKETS - n + 1), BUCKETS + n)
        rows = (_buckets(n) - near.start).expand(HEADS, n, n)
        scores = torch.bmm(query, self.keys[..., near]).gather(2, rows)
        scores += torch.bmm(key, self.queries[..., near]).mT.gather(1, rows)
        scores.baddbmm_(query, key.mT, beta=SCALE, alpha=SCALE)
        return torch.bmm(scores.softmax(2), value).transpose(0, 1).reshape(n, WIDTH)

    def __call__(self, x: Any, lengths: list[int], *, first_only: bool = False) -> Any:
        texts = [self._attend(text) for text in self.project(x).split(lengths)]
        if first_only:
            texts, x = [t[:1] for t in texts], torch.cat([t[:1] for t in x.split(lengths)])
        x = _norm(self.merge(torch.cat(texts)).add_(x), self.weights, "attention.output")
        return _norm(self.narrow(gelu(self.widen(x))).add_(x), self.weights, "output")


class Network:
    @torch.inference_mode()
    def __init__(self, weights: dict[str, Any], *, quantized: bool, each: Any = map) -> None:
        self.weights, encoder = weights, "deberta.encoder"
        positions = _norm(weights[f"{encoder}.rel_embeddings.weight"], weights, encoder)

        def layer(number: int) -> _Layer:
            start = f"{encoder}.layer.{number}."
            own = {k.removeprefix(start): v for k, v in weights.items() if k.startswith(start)}
            return _Layer(own, positions, int8.linear if quantized else _float32)

        self.layers = list(each(layer, range(LAYERS)))

    def _dense(self, x: Any, name: str) -> Any:
        return linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    @torch.inference_mode()
    def read(self, texts: Sequence[Sequence[int]], layers: Sequence[int]) -> list[tuple[Any, Any]]:
        """Each text's logits, and its states after each of `layers`, which are from 1 to 11."""
        lengths, name = list(map(len, texts)), "deberta.embeddings"
        words = self.weights[f"{name}.word_embeddings.weight"][[i for ids in texts for i in ids]]
        x, kept = _norm(words, self.weights, name), []
        for number, layer in enumerate(self.layers, 1):
            x = layer(x, lengths, first_only=number == LAYERS)
            kept += [x] * (number in layers)
        logits = (
            self._dense(gelu(self._dense(first, "pooler.dense")), "classifier") for first in x
        )
        states = torch.cat(kept, 1).cpu().split(lengths)
        return [(own.cpu(), rows) for own, rows in zip(logits, states, strict=True)]
