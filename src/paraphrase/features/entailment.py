"""What a frozen NLI cross-encoder makes of a pair, read in both orders."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from paraphrase.features.base import MATERIAL, Columns, PairReader
from paraphrase.models import readers
from paraphrase.models.frozen import Precision
from paraphrase.models.pair_reading import POOLINGS, PairReading
from paraphrase.resources import hub
from paraphrase.resources.locate import local

SMALL, BASE = "cross-encoder/nli-deberta-v3-small", "cross-encoder/nli-deberta-v3-base"
PROBE = "nli_probe"


class Entailment(PairReader):
    model: str = Field(default=SMALL, min_length=1)
    """A Hugging Face cross-encoder for natural language inference, by name or folder."""

    revision: str | None = None
    precision: Precision = "float32"

    punctuation: bool = True
    """Whether the model sees it."""

    n_labels: int = Field(default=3, ge=1)
    """How many logits the model gives. It is read from the model if that is a folder."""

    layers: tuple[int, ...] = Field(default=(-2,), min_length=1)
    """The layers that the probe reads: 1 is the first, -1 the last, and 0 the embeddings."""

    kept_layers: tuple[int, ...] = ()
    """Those that a reading keeps, so that `layers` can move among them without another."""

    pooling: tuple[Literal["first", "mean", "max"], ...] = Field(default=("mean",), min_length=1)
    """The first token's state, or each unit's mean or maximum over the tokens."""

    probe_c: float = Field(default=0.01, gt=0)
    """The inverse strength of the probe's regularisation."""

    @model_validator(mode="after")
    def _layers_are_kept(self) -> Self:
        if self.kept_layers and not set(self.layers) <= set(self.kept_layers):
            raise ValueError(f"`layers` is {list(self.layers)}, but must be among `kept_layers`")
        return self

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
        return self.reading().signature()

    def reading(self) -> PairReading:
        shared = self.model_dump(include={"model", "revision", "precision", "punctuation"})
        layers = tuple(sorted({*self.layers, *self.kept_layers}))
        return PairReading(**shared, n_labels=len(self._labels()), layers=layers)

    def columns(self, readings: Sequence[Any]) -> Columns:
        """Each logit's lower and higher value, then the states' mean over the two orders."""
        import numpy as np

        layers = list(map(self.reading().layers.index, self.layers))
        chosen = np.ix_([0, 1], layers, list(map(POOLINGS.index, self.pooling)))
        logits = np.sort([reading.logits.T for reading in readings]).reshape(len(readings), -1)
        states = np.stack([reading.states[chosen].mean(axis=0).ravel() for reading in readings])
        names = [*self.features(), *(f"{MATERIAL}entailment_{n}" for n in range(states.shape[1]))]
        return dict(zip(names, np.hstack([logits, states]).T, strict=True))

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
