"""A frozen cross-encoder's logits and hidden states for ordered pairs of sentences."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

from paraphrase.errors import UserError
from paraphrase.models.deberta import crop_relative_positions
from paraphrase.models.kernels import accelerate, length_batches
from paraphrase.models.precision import device
from paraphrase.resources.hub import snapshot


class Reading(NamedTuple):
    logits: np.ndarray
    states: np.ndarray
    truncated: np.ndarray


class CrossEncoder:
    def __init__(self, name: str, revision: str | None, precision: str) -> None:
        folder = snapshot(name, revision)
        logging.disable_progress_bar()
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            model, report = AutoModelForSequenceClassification.from_pretrained(
                folder, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
            )
        except Exception as error:  # Each file format fails in its own way.
            raise UserError(
                f"The cross-encoder '{name}' could not be loaded: {error}. Give a whole Hugging "
                "Face model for sequence classification."
            ) from error
        if report["missing_keys"]:
            raise UserError(
                f"The model '{name}' has no trained classifier, so its logits would be random. "
                "Give a cross-encoder that was tuned for natural language inference."
            )
        crop_relative_positions(model)
        self.model = accelerate(model, precision)
        positions = getattr(model.config, "max_position_embeddings", 512)
        self.max_tokens = min(self.tokenizer.model_max_length, positions)

    def read(
        self, pairs: Sequence[tuple[str, str]], layers: Sequence[int], pooling: Sequence[str]
    ) -> Reading:
        """The states are those of `layers`, each pooled in each way, side by side."""
        lengths = np.array([len(ids) for ids in self._tokens(pairs, verbose=False).input_ids])
        batches = length_batches(lengths.clip(max=self.max_tokens))
        logits, states = [], []
        with torch.inference_mode():
            for batch in batches:
                inputs = self._tokens(
                    [pairs[row] for row in batch],
                    padding=True,
                    padding_side="right",
                    truncation=True,
                    max_length=self.max_tokens,
                    return_tensors="pt",
                ).to(device())
                output = self.model(**inputs, output_hidden_states=True)
                mask = inputs["attention_mask"].unsqueeze(-1)
                pooled = [
                    hidden[:, 0] if way == "first" else (hidden * mask).sum(1) / mask.sum(1)
                    for hidden in (output.hidden_states[layer] for layer in layers)
                    for way in pooling
                ]
                logits.append(output.logits.cpu())
                states.append(torch.cat(pooled, dim=1).cpu())
        back = np.argsort(np.concatenate(batches))
        return Reading(
            torch.cat(logits).numpy()[back],
            torch.cat(states).numpy()[back],
            lengths > self.max_tokens,
        )

    def _tokens(self, pairs: Sequence[tuple[str, str]], **options: Any) -> Any:
        return self.tokenizer([a for a, _ in pairs], [b for _, b in pairs], **options)


@cache
def load_cross_encoder(name: str, revision: str | None, precision: str) -> CrossEncoder:
    return CrossEncoder(name, revision, precision)
