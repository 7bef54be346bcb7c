"""A frozen cross-encoder's logits and hidden states for ordered pairs of sentences."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch

from paraphrase.errors import UserError
from paraphrase.models.frozen import freeze
from paraphrase.models.kernels import in_batches
from paraphrase.models.pair_model import PairModel
from paraphrase.models.pair_reading import POOLINGS, Reading
from paraphrase.models.truncation import note_truncation
from paraphrase.resources.hub import snapshot
from paraphrase.text.sentence import TextPairs


class CrossEncoder(PairModel):
    def __init__(self, name: str, revision: str | None, precision: str) -> None:
        super().__init__(snapshot(name, revision))
        if self.untrained:
            raise UserError(
                f"The model '{name}' has no trained classifier, so its logits would be random. "
                "Give a cross-encoder that was tuned for natural language inference."
            )
        self.precision = freeze(self.model, precision)

    def read(self, pairs: TextPairs, layers: Sequence[int]) -> Reading:
        """With a row for each ordered pair, and the states of `layers` in all the poolings."""

        def read_batch(batch: TextPairs) -> np.ndarray:
            output = self.forward(batch, output_hidden_states=True)
            if self.model.config.is_encoder_decoder:  # The decoder's layers follow the encoder's.
                hidden = [*output.encoder_hidden_states, *output.decoder_hidden_states[1:]]
            else:
                hidden = output.hidden_states
            kept = (hidden[layer] for layer in layers)
            pooled = [way for own in kept for way in (own[:, 0], own.mean(1), own.amax(1))]
            return torch.cat([output.logits, *pooled], dim=1).cpu().numpy()

        lengths = note_truncation(self.lengths(pairs), self.max_tokens, "ordered pair")
        rows = in_batches(read_batch, pairs, lengths, self.precision)
        logits, states = np.hsplit(rows, [self.model.config.num_labels])
        return Reading(logits, states.reshape(len(pairs), len(layers), len(POOLINGS), -1))


@cache
def load_cross_encoder(name: str, revision: str | None, precision: str) -> CrossEncoder:
    return CrossEncoder(name, revision, precision)
