"""A Hugging Face encoder with a classification head, reading both sentences at once."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.models.deberta import crop_relative_positions
from paraphrase.models.precision import autocast, device

TextPairs = Sequence[tuple[str, str]]
PREDICT_BATCH = 32


class Network:
    def __init__(self, folder: Path, recipe: Recipe, n_classes: int) -> None:
        logging.set_verbosity_error()  # It warns that the head is new, which is the intent.
        logging.disable_progress_bar()
        self.recipe = recipe
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.model = AutoModelForSequenceClassification.from_pretrained(
            folder, num_labels=n_classes, ignore_mismatched_sizes=True, dtype=torch.float32
        ).to(device())
        crop_relative_positions(self.model)
        # Word embeddings can be most of a model's weights, and a small corpus meets few of them.
        self.model.get_input_embeddings().requires_grad_(False)
        self.max_tokens = min(recipe.max_tokens, self.tokenizer.model_max_length)

    def trainable(self) -> dict[str, Any]:
        return {name: p for name, p in self.model.named_parameters() if p.requires_grad}

    def weights(self) -> dict[str, Any]:
        """A copy of the weights that training changes."""
        return {name: p.detach().cpu().clone() for name, p in self.trainable().items()}

    def set_weights(self, weights: dict[str, Any]) -> None:
        with torch.no_grad():
            for name, parameter in self.trainable().items():
                parameter.copy_(weights[name])

    def lengths(self, pairs: TextPairs) -> np.ndarray:
        """Each pair's number of tokens, before truncation."""
        encoded = self.tokenizer([a for a, _ in pairs], [b for _, b in pairs], verbose=False)
        return np.array([len(ids) for ids in encoded["input_ids"]])

    def logits(self, pairs: TextPairs) -> Any:
        inputs = self.tokenizer(
            [a for a, _ in pairs],
            [b for _, b in pairs],
            padding=True,
            truncation=True,
            max_length=self.max_tokens,
            return_tensors="pt",
        )
        with autocast(self.recipe.precision):
            return self.model(**inputs.to(device())).logits.float()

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
