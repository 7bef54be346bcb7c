"""The pairs that a network is fine-tuned on, judged by and tested on."""

from typing import NamedTuple

import numpy as np

from paraphrase.learning.criterion import Criterion
from paraphrase.text.sentence import TextPairs


class Lesson(NamedTuple):
    pairs: TextPairs
    y: np.ndarray
    test: TextPairs
    validation: int = 0
    """How many of `pairs`, at their end, are a validation file's."""

    criterion: Criterion = Criterion()

    def split(self, share: float, seed: int) -> list[np.ndarray]:
        """The rows to train on, and those that choose the epoch."""
        from sklearn.model_selection import train_test_split

        rows = np.arange(len(self.y))
        if self.validation:
            return np.split(rows, [-self.validation])
        return train_test_split(rows, test_size=share, stratify=self.y, random_state=seed)
