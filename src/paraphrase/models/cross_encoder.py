"""A frozen cross-encoder's logits and hidden states for ordered pairs of sentences."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch

from paraphrase.errors import UserError
from paraphrase.models.kernels import accelerate, in_batches
from paraphrase.models.pair_model import PairModel
from paraphrase.models.truncation import note_truncation
from paraphrase.resources.hub import snapshot
from paraphrase.text.sentence import TextPairs


class Reading(NamedTuple):
    logits: np.ndarray
    states: np.ndarray


class CrossEncoder(PairModel):
    def __init__(self, name: str, revision: str | None, precision: str) -> None:
        super().__init__(snapshot(name, revision))
        if self.untrained:
            raise UserError(
                f"The model '{name}' has no trained classifier, so its logits would be random. "
                "Give a cross-encoder that was tuned for natural language inference."
            )
        self.precision = precision
        accelerate(self.model, precision)

    def read(self, pairs: TextPairs, layers: Sequence[int], pooling: Sequence[str]) -> Reading:
        """The states are those of `layers`, each pooled in each way, side by side."""

        def read_batch(batch: TextPairs) -> np.ndarray:
            output = self.forward(batch, output_hidden_states=True)
            if self.model.config.is_encoder_decoder:  # The decoder's layers follow the encoder's.
                hidden = [*output.encoder_hidden_states, *output.decoder_hidden_states[1:]]
            else:
                hidden = output.hidden_states
            pooled = [
                hidden[layer][:, 0] if way == "first" else hidden[layer].mean(1)
                for layer in layers
                for way in pooling
            ]
            return torch.cat([output.logits, *pooled], dim=1).cpu().numpy()

        lengths = note_truncation(self.lengths(pairs), self.max_tokens, "ordered pair")
        rows = in_batches(read_batch, pairs, lengths, self.precision)
        return Reading(*np.hsplit(rows, [self.model.config.num_labels]))


@cache
def load_cross_encoder(name: str, revision: str | None, precision: str) -> CrossEncoder:
    return CrossEncoder(name, revision, precision)
