"""Training rows and their folds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from paraphrase.errors import UserError

INNER_FOLDS = 5
Split = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Training:
    table: pd.DataFrame
    y: np.ndarray
    """Class numbers, from 0."""

    group: np.ndarray
    """Rows with one number stay in one fold. An augmented copy has its source's."""

    original: np.ndarray
    """False for augmented copies, which are trained on but never scored."""

    @classmethod
    def of(cls, table: pd.DataFrame, y: np.ndarray) -> Self:
        """Rows with no copies and no groups."""
        return cls(table, y, np.arange(len(y)), np.ones(len(y), dtype=bool))

    def take(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            table=self.table.iloc[rows],
            y=self.y[rows],
            group=self.group[rows],
            original=self.original[rows],
        )

    def folds(self, count: int, seed: int) -> np.ndarray:
        """Each row's fold. Folds are cut on the originals, so augmenting does not move them."""
        y, group = self.y[self.original], self.group[self.original]
        if len(np.unique(group)) == len(group):
            splits = list(StratifiedKFold(count, shuffle=True, random_state=seed).split(y, y))
        elif len(np.unique(group)) >= count:
            splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
            splits = list(splitter.split(y, y, group))
        else:
            splits = []
        if not splits or any(not len(held) or set(y[kept]) != set(y) for kept, held in splits):
            raise UserError(
                f"Too many pairs share sentences to cut {count} folds that keep them together. "
                "Lower `sweep.folds`, or turn `group_folds` off."
            )
        fold_of_group = np.empty(group.max() + 1, dtype=int)
        for fold, (_, held) in enumerate(splits):
            fold_of_group[group[held]] = fold
        return fold_of_group[self.group]

    def inner_splits(self, seed: int) -> list[Split]:
        """Splits for what is fitted within a fold: calibration and cross-fitted features."""
        smallest_class = np.bincount(self.y[self.original]).min()
        return list(splits_of(self.folds(min(INNER_FOLDS, smallest_class), seed)))


def splits_of(folds: np.ndarray) -> Iterator[Split]:
    for fold in range(folds.max() + 1):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
