"""Training rows and their folds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from paraphrase.errors import UserError

INNER_FOLDS = 5
Split = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Training:
    table: pd.DataFrame
    y: np.ndarray
    """Class numbers, from 0."""

    source: np.ndarray
    """A number for each original pair, which its augmented copies have too."""

    original: np.ndarray
    """False for augmented copies, which are trained on but never scored."""

    sentences: np.ndarray | None = None
    """For folds grouped by sentence: the numbers of the source's two sentences."""

    validation: np.ndarray | None = None
    """Which rows are a validation file's. They are the one fold, and nothing is fitted on them."""

    @classmethod
    def of(cls, table: pd.DataFrame, y: np.ndarray) -> Self:
        """Rows with no copies."""
        return cls(table, y, np.arange(len(y)), np.ones(len(y), dtype=bool))

    def take(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            table=self.table.iloc[rows],
            y=self.y[rows],
            source=self.source[rows],
            original=self.original[rows],
            sentences=None if self.sentences is None else self.sentences[rows],
            validation=None,
        )

    def folds(self, count: int, seed: int) -> np.ndarray:
        """Each row's fold, or -1. Folds are cut on the originals, so augmenting moves none."""
        from sklearn.model_selection import StratifiedKFold

        if self.validation is not None:
            return np.where(self.validation, 0, -1)
        y, source = self.y[self.original], self.source[self.original]
        splits = StratifiedKFold(count, shuffle=True, random_state=seed).split(y, y)
        fold_of_source = np.empty(source.max() + 1, dtype=int)
        for fold, (_, held) in enumerate(splits):
            fold_of_source[source[held]] = fold
        return fold_of_source[self.source]

    def splits(self, folds: np.ndarray) -> Iterator[Split]:
        """Each fold's rows to fit on, and its held-out rows.

        Grouped folds leave out of fitting every row that shares a sentence with a held-out one.
        Keeping linked pairs in one fold would not do: half of DPIL is a single chain of them.
        """
        for fold in range(folds.max() + 1):
            held = folds == fold
            kept = ~held
            if self.sentences is not None:
                kept &= ~np.isin(self.sentences, self.sentences[held]).any(axis=1)
                if len(np.unique(self.y[kept])) <= self.y.max():
                    raise UserError(
                        "So many pairs share sentences that a grouped fold has no pair of some "
                        "class left to train on. Raise `sweep.folds`, or turn `group_folds` off."
                    )
            yield np.flatnonzero(kept), np.flatnonzero(held)

    def inner_splits(self, seed: int) -> list[Split]:
        """Splits for what is fitted within a fold: calibration and cross-fitted features."""
        smallest_class = np.bincount(self.y[self.original]).min()
        if smallest_class < 2:
            raise UserError(
                "A fold has only one training pair of some class. Add pairs, or turn "
                "`group_folds` off."
            )
        return list(self.splits(self.folds(min(INNER_FOLDS, smallest_class), seed)))
