"""What a sweep finds out."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass
class Outcome:
    """One classifier's part."""

    settings: dict[str, Any]
    """What cross-validation chose."""

    held_out: np.ndarray
    """Class probabilities of the original training pairs; NaN for those never held out."""

    test: np.ndarray
    model: bytes | str
    """The final fit as a detector holds it, or why it can't."""


@dataclass
class Sweep:
    y: np.ndarray
    folds: np.ndarray
    """Both for the original training pairs."""

    outcomes: dict[str, Outcome]
    learners: dict[str, bytes] = field(default_factory=dict)
    typical: dict[str, float] = field(default_factory=dict)
    """Each feature that the final models read, in order, with its training median."""

    pruned: list[str] = field(default_factory=list)
    """With pruning in each fold: what the final fit left out."""

    signature: dict[str, str] = field(default_factory=dict)


def fold_accuracies(probabilities: np.ndarray, y: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Percent right in each fold, among the pairs that were held out."""
    scored = ~np.isnan(probabilities[:, 0])
    right = probabilities[scored].argmax(axis=1) == y[scored]
    return 100 * np.bincount(folds[scored], right) / np.bincount(folds[scored])


def cv_accuracy(probabilities: np.ndarray, y: np.ndarray, folds: np.ndarray) -> float:
    """The mean over folds, rounded so that equal scores tie whatever the order of summing."""
    return round(float(fold_accuracies(probabilities, y, folds).mean()), 9)
