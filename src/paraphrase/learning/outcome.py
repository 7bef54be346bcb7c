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
    """Class probabilities of the pairs that choices are made on; NaN for those never held out."""

    test: np.ndarray
    model: bytes | str
    """The final fit as a detector holds it, or why it can't."""


@dataclass
class Sweep:
    y: np.ndarray
    folds: np.ndarray
    """Both for the pairs that choices are made on: the original training pairs, or validation's."""

    outcomes: dict[str, Outcome]
    learners: dict[str, bytes | str] = field(default_factory=dict)
    typical: dict[str, float] = field(default_factory=dict)
    """Each feature that the final models read, in order, with its training median."""

    pruned: list[str] = field(default_factory=list)
    """With pruning in each fold: what the final fit left out."""

    signature: dict[str, str] = field(default_factory=dict)
