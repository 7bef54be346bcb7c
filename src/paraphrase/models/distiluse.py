"""The default encoder, written out: DistilBERT, the mean over tokens, and a dense layer.

It gives sentence-transformers' values without the seconds that importing that library takes, and
its linear layers take texts of any lengths end to end, so that no work goes on padding.
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from paraphrase.errors import UserError
from paraphrase.models.kernels import BATCH_TOKENS, PackedLinear
from paraphrase.models.truncation import note_truncation
from paraphrase.resources.hub import DISTILUSE

LAYERS, HEADS, WIDTH, MAX_TOKENS = 6, 12, 768, 128


class Distiluse:
    def __init__(self, folder: Path, precision: str) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.weights = load_file(folder / "model.safetensors")
        self.weights |= load_file(folder / "2_Dense/model.safetensors")

        def linear(*names: str) -> PackedLinear:
            weight, bias = (
                torch.cat([self.weights[f"{name}.{part}"] for name in names])
                for part in ("weight", "bias")
            )
            return PackedLinear(weight, bias, precision)

        self.dense = linear("linear")
        self.layers = {
            layer: (
                linear(*(f"{layer}.attention.{role}_lin" for role in "qkv")),
                *(linear(f"{layer}.{n}") for n in ("attention.out_lin", "ffn.lin1", "ffn.lin2")),
            )
            for layer in (f"transformer.layer.{n}" for n in range(LAYERS))
        }

    def _norm(self, x: Any, name: str) -> Any:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return layer_norm(x, (WIDTH,), scale, shift, 1e-12)

    def forward(self, texts: list[list[int]]) -> Any:
        lengths = [len(ids) for ids in texts]
        words = self.weights["embeddings.word_embeddings.weight"][np.concatenate(texts)]
        places = self.weights["embeddings.position_embeddings.weight"]
        x = self._norm(words + torch.cat([places[:n] for n in lengths]), "embeddings.LayerNorm")
        for layer, (project, merge, widen, narrow) in self.layers.items():
            x = self._norm(merge(_attend(project(x), lengths)).add_(x), f"{layer}.sa_layer_norm")
            x = self._norm(narrow(widen(x, "gelu")).add_(x), f"{layer}.output_layer_norm")
        return self.dense(torch.stack([text.mean(0) for text in x.split(lengths)])).tanh()


def _attend(projected: Any, lengths: list[int]) -> Any:
    """Attention within each text. Neighbours of one length share a call."""
    runs = [(length, len(list(run))) for length, run in groupby(lengths)]
    found = []
    for (length, count), rows in zip(runs, projected.split([a * b for a, b in runs]), strict=True):
        query, key, value = rows.view(count, length, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        heads = scaled_dot_product_attention(query, key, value)
        found.append(heads.transpose(1, 2).reshape(-1, WIDTH))
    return torch.cat(found)


@cache
def _load(folder: Path, precision: str) -> Distiluse:
    try:
        return Distiluse(folder, precision)
    except Exception as error:  # Each file format fails in its own way.
        raise UserError(
            f"The encoder in {folder} could not be loaded: {error}. Remove it with "
            f"`hf cache rm model/{DISTILUSE}`, and run again."
        ) from error


@torch.inference_mode()
def embed(texts: Sequence[str], folder: Path, precision: str) -> np.ndarray:
    model = _load(folder, precision)
    tokens = [found.ids for found in model.tokenizer.encode_batch_fast(list(texts))]
    lengths = note_truncation([len(ids) for ids in tokens], MAX_TOKENS, "text")
    tokens = [ids[:-1][: MAX_TOKENS - 1] + ids[-1:] for ids in tokens]  # The end mark stays.
    order = np.argsort(lengths, kind="stable")
    starts = np.flatnonzero(np.diff(lengths[order].cumsum() // BATCH_TOKENS)) + 1
    rows = [model.forward([tokens[n] for n in batch]) for batch in np.split(order, starts)]
    return torch.cat(rows).numpy()[np.argsort(order)]
