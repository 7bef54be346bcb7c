"""A Hugging Face encoder with a classification head, reading both sentences at once."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import cached_property
from typing import Any

import numpy as np
import torch

from paraphrase.errors import UserError
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.finetune.stack import Stack
from paraphrase.models.device import device
from paraphrase.models.frozen import freeze
from paraphrase.models.kernels import length_batches
from paraphrase.models.pair_model import PairModel
from paraphrase.models.precision import autocast
from paraphrase.resources.hub import snapshot
from paraphrase.text.sentence import TextPairs

PREDICT_BATCH = 32
States = Mapping[tuple[str, str], np.ndarray]
"""What the frozen layers make of each ordered pair: a float16 row for each token."""


def both_orders(pairs: TextPairs) -> list[tuple[str, str]]:
    return [*pairs, *((b, a) for a, b in pairs)]


class Network(PairModel):
    def __init__(self, recipe: Recipe, n_classes: int) -> None:
        folder = snapshot(recipe.model, recipe.revision)
        super().__init__(folder, num_labels=n_classes, ignore_mismatched_sizes=True)
        self.recipe, self.max_tokens = recipe, min(recipe.max_tokens, self.max_tokens)
        # Word embeddings can be most of a model's weights, and a small corpus meets few of them.
        self.model.get_input_embeddings().requires_grad_(False)
        self.cut = 0
        """How many layers are frozen. With any, `below` must hold the pairs that are read."""

        self.below: States = {}
        if recipe.top_layers:
            self._cut_at(len(self.stack.layers) - recipe.top_layers)

    @cached_property
    def stack(self) -> Stack:
        return Stack(self.model)

    def _cut_at(self, cut: int) -> None:
        if cut < 1:
            raise UserError(
                f"The model '{self.recipe.model}' has {len(self.stack.layers)} layers. Set "
                "finetune.top_layers to fewer, or remove it to train them all."
            )
        self.cut = cut
        for parameter, height in self.stack.heights().items():
            parameter.requires_grad_(height > cut)
        if not self._parts_equal_the_whole():
            raise UserError(
                f"The upper layers of '{self.recipe.model}' cannot run on stored states. Remove "
                "finetune.top_layers."
            )

    @torch.no_grad()
    def _parts_equal_the_whole(self) -> bool:
        """Architectures are many, so this is tried and not assumed."""
        pairs = [("One.", "Two, and then three.")]
        inputs, base = self._inputs(pairs), self.model.eval().base_model
        try:
            with self.stack.above(self.cut, self._lower(pairs), inputs.attention_mask):
                parts = base(**inputs).last_hidden_state
        except (AttributeError, IndexError, RuntimeError, TypeError):
            return False
        return torch.allclose(parts, base(**inputs).last_hidden_state, rtol=0.02, atol=0.02)

    def _inputs(self, pairs: TextPairs) -> Any:
        return self._tokens(
            pairs, padding=True, truncation=True, max_length=self.max_tokens, return_tensors="pt"
        ).to(device())

    def _lower(self, pairs: TextPairs) -> list[np.ndarray]:
        """Of pairs of one length."""
        with self.stack.only(slice(self.cut)):
            hidden = self.model.eval().base_model(**self._inputs(pairs)).last_hidden_state
        return list(hidden.half().cpu().numpy())

    @cached_property
    def _frozen(self) -> str:
        return freeze(self.stack.layers[: self.cut], self.recipe.frozen_precision)

    @torch.no_grad()
    def lower_states(self, pairs: TextPairs) -> States:
        """Of each pair in both orders, whatever the other pairs are."""
        both = both_orders(pairs)
        found: dict[tuple[str, str], np.ndarray] = {}
        for rows in length_batches(self.lengths(both).clip(max=self.max_tokens), self._frozen):
            batch = [both[row] for row in rows]
            found.update(zip(batch, self._lower(batch), strict=True))
        return found

    def trainable(self) -> dict[str, Any]:
        return {name: p for name, p in self.model.named_parameters() if p.requires_grad}

    def weights(self) -> dict[str, Any]:
        """A copy of the weights that training changes."""
        return {name: p.detach().cpu().clone() for name, p in self.trainable().items()}

    def set_weights(self, weights: dict[str, Any]) -> None:
        with torch.no_grad():
            for name, parameter in self.trainable().items():
                parameter.copy_(weights[name])

    def logits(self, pairs: TextPairs) -> Any:
        inputs = self._inputs(pairs)
        part: Any = nullcontext()
        if self.cut:
            states = [self.below[pair] for pair in pairs]
            part = self.stack.above(self.cut, states, inputs.attention_mask)
        with part, autocast(self.recipe.precision):
            return self.model(**inputs).logits.float()

    def predict_proba(self, pairs: TextPairs) -> np.ndarray:
        """Class probabilities, averaged over the two sentence orders."""
        self.model.eval()
        both = both_orders(pairs)
        order = np.argsort(self.lengths(both), kind="stable")
        found = np.empty((len(both), self.model.config.num_labels))
        with torch.no_grad():
            for start in range(0, len(both), PREDICT_BATCH):
                rows = order[start : start + PREDICT_BATCH]
                logits = self.logits([both[row] for row in rows])
                found[rows] = logits.cpu().double().softmax(-1).numpy()
        return (found[: len(pairs)] + found[len(pairs) :]) / 2
