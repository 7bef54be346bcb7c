"""What a finished experiment hands to the report."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import Field

from paraphrase.corpus.info import CorpusInfo
from paraphrase.detector.locate import GENERAL
from paraphrase.spec import Record, Variant

if TYPE_CHECKING:
    import pandas as pd

VOTE = "vote"
"""The `model` under which an experiment's own predictions stand, beside its classifiers'."""


def probability_column(label: str) -> str:
    return f"p:{label}"


class ClassifierSummary(Record):
    cv_accuracy: float  # Percent: the mean over folds.
    cv_score: float  # The same in the experiment's metric.
    cv_spread: float  # The standard deviation over folds.
    settings: dict[str, Any]  # The grid point that cross-validation chose.


class Summary(Variant):
    id: str
    extends: str | None = None
    corpus: CorpusInfo
    features: list[str]
    """Those that the classifiers read."""

    pruned: list[str] = Field(default_factory=list)
    members: list[str]
    cv_accuracy: float | None = None
    """Of the vote. For a fine-tuned model: its seeds' mean on held-out pairs."""

    cv_score: float | None = None
    """The same in the experiment's metric."""

    threshold: float | None = None
    classifiers: dict[str, ClassifierSummary] = Field(default_factory=dict)
    signature: dict[str, str]
    trained_on: str | None = None
    """For an entry of `transfer`, whose `spec` holds only what its detector tells: that corpus."""

    detector: str | None = None
    """For such an entry, its file as `params.yaml` names it, or `general`."""

    own_experiment: str | None = None
    """The experiment that wrote that file, if it is one of this pipeline's."""

    given_in: str | None = None
    """For another system's predictions, whose `spec` tells nothing: their file's name."""

    @property
    def is_rival(self) -> bool:
        return bool(self.trained_on or self.given_in)

    @property
    def kind(self) -> str:
        if self.detector == GENERAL:
            return "frozen"
        return "predictions" if self.given_in else self.spec.kind


@dataclass
class Result:
    """`test` and `cv` have `id`, `model`, `label`, `predicted` and a probability per class.

    `test` holds the test pairs in file order for each model. `cv` holds out-of-fold predictions
    for the training pairs, with their `fold`; for a fine-tuned model, only each seed's held-out
    pairs, and no vote. With a validation file, it holds those pairs as one fold. Probabilities
    that another system did not give are NaN.
    """

    summary: Summary
    test: "pd.DataFrame"
    cv: "pd.DataFrame"
    pairs: "pd.DataFrame"
    """The corpus: `split` (train, validation or test), `id`, `sentence1`, `sentence2`."""

    shap: dict[str, "pd.DataFrame"] = field(default_factory=dict)
    """By pruned family, a row per training pair and feature: `feature`, `value`, `shap` (towards
    the paraphrase class) and `magnitude` (the feature's mean |SHAP|). Experiments that are pruned
    by the same values share one table."""

    variants: list["Result"] = field(default_factory=list)
    """Those of its `vary`, under the same id. One may have another corpus."""
