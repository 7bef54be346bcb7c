"""What a frozen NLI cross-encoder makes of a pair, read in both orders."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field

from paraphrase.errors import UserError
from paraphrase.features.base import MATERIAL, Columns, PairReader
from paraphrase.models import readers
from paraphrase.resources import hub
from paraphrase.resources.locate import local
from paraphrase.text.sentence import TextPairs

SMALL, BASE = "cross-encoder/nli-deberta-v3-small", "cross-encoder/nli-deberta-v3-base"
PROBE = "nli_probe"


class Entailment(PairReader):
    model: str = Field(default=SMALL, min_length=1)
    """A Hugging Face cross-encoder for natural language inference, by name or folder."""

    revision: str | None = None
    precision: Literal["float32", "bfloat16"] = "float32"

    n_labels: int = Field(default=3, ge=1)
    """How many logits the model gives. It is read from the model if that is a folder."""

    layers: tuple[int, ...] = Field(default=(-2,), min_length=1)
    """The layers that the probe reads: 1 is the first, -1 the last, and 0 the embeddings."""

    pooling: tuple[Literal["first", "mean"], ...] = Field(default=("mean",), min_length=1)
    """The first token's state, the mean over tokens, or both."""

    probe_c: float = Field(default=0.01, gt=0)
    """The inverse strength of the probe's regularisation."""

    def readers(self) -> list[readers.Reader]:
        return [readers.cross_encoder(self.model, self.revision, "features.entailment.model")]

    def features(self) -> dict[str, str]:
        return {
            f"nli_{label}_{end}": f"NLI logit: {label}, {which} of the two orders"
            for label in self._labels()
            for end, which in (("min", "lower"), ("max", "higher"))
        }

    def learned_features(self) -> dict[str, str]:
        return {PROBE: "Probe on the NLI model's hidden states"}

    def files(self) -> list[Path]:
        return local(self.model)

    def fetch(self) -> None:
        hub.snapshot(self.model, self.revision)

    def signature(self) -> dict[str, str]:
        model = hub.describe(self.model, self.revision)
        return {"entailment": model, "entailment_precision": self.precision}

    def reader(self) -> Self:
        return self.model_copy(update={"probe_c": Entailment().probe_c})

    def read(self, pairs: TextPairs) -> list[Any]:
        """A row per pair: each logit's lower and higher value, then the mean states."""
        import numpy as np

        from paraphrase.models.cross_encoder import load_cross_encoder

        encoder = load_cross_encoder(self.model, self.revision, self.precision)
        self._check(encoder.model.config)
        reading = encoder.read([*pairs, *((b, a) for a, b in pairs)], self.layers, self.pooling)
        logits = reading.logits.reshape(2, len(pairs), -1)
        ends = np.stack([logits.min(axis=0), logits.max(axis=0)], axis=-1).reshape(len(pairs), -1)
        return list(np.hstack([ends, reading.states.reshape(2, len(pairs), -1).mean(axis=0)]))

    def columns(self, readings: Sequence[Any]) -> Columns:
        import numpy as np

        names, columns = list(self.features()), np.stack(readings).T
        names += [f"{MATERIAL}entailment_{n}" for n in range(len(columns) - len(names))]
        return dict(zip(names, columns, strict=True))

    def learner(self, seed: int) -> Any:
        from paraphrase.features.probe import Probe

        return Probe(PROBE, self.probe_c)

    def _labels(self) -> list[str]:
        """The logits' names, found without a download, since checking parameters asks for them."""
        for folder in local(self.model):
            try:
                named = json.loads((folder / "config.json").read_bytes())["id2label"]
                labels = [re.sub(r"\W+", "_", named[str(n)].lower()) for n in range(len(named))]
            except (OSError, ValueError, KeyError):
                break  # Loading the model says what is wrong with it.
            return labels
        if self.model in (SMALL, BASE):
            return ["contradiction", "entailment", "neutral"]
        return [str(n) for n in range(self.n_labels)]

    def _check(self, config: Any) -> None:
        if config.num_labels != len(self._labels()):
            raise UserError(
                f"The model '{self.model}' gives {config.num_labels} logits. "
                f"Set features.entailment.n_labels to {config.num_labels}."
            )
        depth = config.num_hidden_layers
        if any(not -depth - 1 <= layer <= depth for layer in self.layers):
            raise UserError(
                f"The model '{self.model}' has {depth} layers. Set features.entailment.layers to "
                f"numbers from 0 to {depth}, or from -1 for the last to -{depth + 1}."
            )
