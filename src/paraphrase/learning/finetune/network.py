"""A Hugging Face encoder with a classification head, reading both sentences at once."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.models.pair_model import PairModel
from paraphrase.models.precision import autocast
from paraphrase.text.sentence import TextPairs

PREDICT_BATCH = 32


class Network(PairModel):
    def __init__(self, folder: Path, recipe: Recipe, n_classes: int) -> None:
        super().__init__(folder, num_labels=n_classes, ignore_mismatched_sizes=True)
        self.recipe = recipe
        # Word embeddings can be most of a model's weights, and a small corpus meets few of them.
        self.model.get_input_embeddings().requires_grad_(False)
        self.max_tokens = min(recipe.max_tokens, self.max_tokens)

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
        with autocast(self.recipe.precision):
            return self.forward(pairs).logits.float()

    def predict_proba(self, pairs: TextPairs) -> np.ndarray:
        """Class probabilities, averaged over the two sentence orders."""
        self.model.eval()
        both = [*pairs, *((b, a) for a, b in pairs)]
        order = np.argsort(self.lengths(both), kind="stable")
        found = np.empty((len(both), self.model.config.num_labels))
        with torch.no_grad():
            for start in range(0, len(both), PREDICT_BATCH):
                rows = order[start : start + PREDICT_BATCH]
                logits = self.logits([both[row] for row in rows])
                found[rows] = logits.cpu().double().softmax(-1).numpy()
        return (found[: len(pairs)] + found[len(pairs) :]) / 2
