"""What is kept of a frozen cross-encoder's reading of a pair. Many probes can share one."""

from pathlib import Path
from typing import Any, NamedTuple

from paraphrase.errors import UserError
from paraphrase.models.frozen import Precision, usable
from paraphrase.resources import hub
from paraphrase.resources.locate import local
from paraphrase.settings import Settings
from paraphrase.text.sentence import TextPairs

POOLINGS = ("first", "mean", "max")


class Reading(NamedTuple):
    logits: Any
    """By order and label."""

    states: Any
    """By order, layer, pooling and unit."""


def unpunctuated(text: str) -> str:
    """A mark between two digits is part of a number. `|` is typed for the Devanagari danda."""
    import regex

    return " ".join(regex.sub(r"(?<!\d)[\p{P}|`]|[\p{P}|`](?!\d)", " ", text).split())


class PairReading(Settings):
    model: str
    revision: str | None
    precision: Precision
    punctuation: bool
    n_labels: int
    layers: tuple[int, ...]

    def files(self) -> list[Path]:
        return local(self.model)

    def signature(self) -> dict[str, str]:
        model = hub.describe(self.model, self.revision)
        return {"entailment": model, "entailment_precision": usable(self.precision)}

    def read(self, pairs: TextPairs) -> list[Reading]:
        """Of each pair of surface texts, whatever the other pairs are."""
        from paraphrase.models.cross_encoder import load_cross_encoder

        encoder = load_cross_encoder(self.model, self.revision, self.precision)
        self._check(encoder.model.config)
        if not self.punctuation:
            pairs = [(unpunctuated(a), unpunctuated(b)) for a, b in pairs]
        found = encoder.read([*pairs, *((b, a) for a, b in pairs)], self.layers)
        orders = ([n, n + len(pairs)] for n in range(len(pairs)))
        return [Reading(found.logits[rows], found.states[rows]) for rows in orders]

    def _check(self, config: Any) -> None:
        if config.num_labels != self.n_labels:
            raise UserError(
                f"The model '{self.model}' gives {config.num_labels} logits. "
                f"Set features.entailment.n_labels to {config.num_labels}."
            )
        depth = config.num_hidden_layers
        if any(not -depth - 1 <= layer <= depth for layer in self.layers):
            raise UserError(
                f"The model '{self.model}' has {depth} layers. Set features.entailment.layers and "
                f"kept_layers to numbers from 0 to {depth}, or from -1 for the last to "
                f"-{depth + 1}."
            )
