"""The default encoder, written out: DistilBERT, the mean over tokens, and a dense layer.

It gives sentence-transformers' values without the seconds that importing that library takes, and
its linear layers take texts of any lengths end to end, so that next to no work goes on padding.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn.functional import gelu, layer_norm, linear, scaled_dot_product_attention

from paraphrase.errors import UserError
from paraphrase.models.kernels import on_onednn
from paraphrase.models.truncation import note_truncation
from paraphrase.resources.hub import DISTILUSE, PINNED

LAYERS, HEADS, WIDTH, MAX_TOKENS = 6, 12, 768, 128
BLOCK = 128
"""The rows of every matrix product. With one shape, a token rounds alike in any company."""

BATCH_TOKENS = 16 * BLOCK


def _linear(weights: dict[str, Any], *names: str) -> Callable[[Any], Any]:
    """These layers side by side, as a 1×1 convolution: on AVX2, oneDNN's is a fifth faster."""
    weight, bias = (
        torch.cat([weights[f"{n}.{part}"] for n in names]) for part in ("weight", "bias")
    )
    geometry = [0, 0], [1, 1], [1, 1], 1  # Padding, stride, dilation and groups.
    shape = [1, weight.size(1), 1, BLOCK]
    packed = torch.ops.mkldnn._reorder_convolution_weight(weight[..., None, None], *geometry, shape)

    def apply(rows: Any) -> Any:
        image = rows.view(1, 1, BLOCK, -1).permute(0, 3, 1, 2)
        found = torch.ops.mkldnn._convolution_pointwise(
            image, packed, bias, *geometry, "none", [], ""
        )
        return found.permute(0, 2, 3, 1).view(BLOCK, -1)

    return apply


class Distiluse:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.weights = load_file(folder / "model.safetensors")
        self.dense = load_file(folder / "2_Dense/model.safetensors")
        parts = [[f"attention.{role}_lin" for role in "qkv"], ["attention.out_lin"]]
        parts += [["ffn.lin1"], ["ffn.lin2"]]
        self.layers = {
            layer: [_linear(self.weights, *(f"{layer}.{n}" for n in names)) for names in parts]
            for layer in (f"transformer.layer.{n}" for n in range(LAYERS))
        }

    def _norm(self, x: Any, name: str) -> Any:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return layer_norm(x, (WIDTH,), scale, shift, 1e-12)

    def forward(self, texts: list[list[int]]) -> list[Any]:
        filled = [*texts, [0] * (-sum(map(len, texts)) % BLOCK)]  # One more fills the last block.
        lengths = [len(ids) for ids in filled if ids]
        words = self.weights["embeddings.word_embeddings.weight"][list(chain(*filled))]
        places = self.weights["embeddings.position_embeddings.weight"]
        x = self._norm(words + torch.cat([places[:n] for n in lengths]), "embeddings.LayerNorm")
        blocks = x.split(BLOCK)
        for layer, (project, merge, widen, narrow) in self.layers.items():
            attended = _attend(torch.cat([project(block) for block in blocks]), lengths)
            blocks = [
                self._norm(merge(heads).add_(block), f"{layer}.sa_layer_norm")
                for heads, block in zip(attended.split(BLOCK), blocks, strict=True)
            ]
            blocks = [
                self._norm(narrow(gelu(widen(block))).add_(block), f"{layer}.output_layer_norm")
                for block in blocks
            ]
        dense = self.dense["linear.weight"], self.dense["linear.bias"]
        states = torch.cat(blocks).split(lengths)[: len(texts)]
        return [linear(state.mean(0), *dense).tanh() for state in states]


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
def _load(folder: Path, threads: int) -> Distiluse:
    """The weights' layout suits one number of threads, and is slow with another."""
    try:
        return Distiluse(folder)
    except Exception as error:  # Each file format fails in its own way.
        raise UserError(
            f"The encoder in {folder} could not be loaded: {error}. Remove it with "
            f"`hf cache rm model/{DISTILUSE}`, and run again."
        ) from error


def handles(folder: Path, precision: str) -> bool:
    on_x86 = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    default = (folder.name, precision) == (PINNED[DISTILUSE], "float32")
    return default and on_x86 and on_onednn(precision)


@torch.inference_mode()
def embed(texts: Sequence[str], folder: Path) -> np.ndarray:
    model = _load(folder, torch.get_num_threads())
    tokens = [found.ids for found in model.tokenizer.encode_batch_fast(list(texts))]
    lengths = note_truncation([len(ids) for ids in tokens], MAX_TOKENS, "text")
    order = np.argsort(lengths, kind="stable")
    rows: list[Any] = []
    batch: list[list[int]] = []
    for n in order:
        if sum(map(len, batch)) + lengths[n] > BATCH_TOKENS:
            rows += model.forward(batch)
            batch = []
        batch.append(tokens[n][: lengths[n] - 1] + tokens[n][-1:])  # The end mark stays.
    return torch.stack(rows + model.forward(batch)).numpy()[np.argsort(order)]
