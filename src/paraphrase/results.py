"""What a finished experiment hands to the report."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

if TYPE_CHECKING:
    import pandas as pd

VOTE = "vote"
"""The `model` under which an experiment's own predictions stand, beside its classifiers'."""


def probability_column(label: str) -> str:
    return f"p:{label}"


class ClassifierSummary(BaseModel):
    cv_accuracy: float  # Percent: the mean over folds.
    cv_spread: float  # The standard deviation over folds.
    settings: dict[str, Any]  # The grid point that cross-validation chose.


class Summary(BaseModel):
    id: str
    description: str
    kind: Literal["classical", "frozen", "fine-tuned"]
    families: list[str]
    features: list[str]
    pruning: bool = False
    pruned: list[str]
    left_out: list[str] = []
    augmented: bool
    grouped_folds: bool
    voting: Literal["soft", "hard", "stacking"]
    members: list[str]
    cv_accuracy: float  # Of the vote. For a fine-tuned model: its seeds' mean on held-out pairs.
    classifiers: dict[str, ClassifierSummary]
    signature: dict[str, str]


@dataclass
class Result:
    """Both tables have `id`, `model`, `label`, `predicted` and a probability column per class.

    `test` holds the test pairs in file order for each model. `cv` holds out-of-fold predictions
    for the training pairs, with their `fold`; for a fine-tuned model, only each seed's held-out
    pairs, and no vote.
    """

    summary: Summary
    test: "pd.DataFrame"
    cv: "pd.DataFrame"
