"""Features that learn from labels, cross-fitted so that no pair's value has seen its label."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from paraphrase.features.base import MATERIAL, Family
from paraphrase.learning.folds import Training


def material(table: pd.DataFrame, name: str, family: Family) -> pd.DataFrame:
    return table.loc[:, table.columns.str.startswith(family.material_prefix(name))]


def features(table: pd.DataFrame, learned: list[pd.DataFrame]) -> pd.DataFrame:
    cached = table.loc[:, ~table.columns.str.startswith(MATERIAL)]
    return pd.concat([cached, *(part.set_axis(table.index) for part in learned)], axis=1)


def cross_fit(family: Family, training: Training, seed: int) -> tuple[Any, pd.DataFrame]:
    """The family's learner fitted on all its material, and the rows' features from inner folds."""
    table, parts = training.table, []
    for kept, held in training.inner_splits(seed):
        learner = family.learn(table.iloc[kept], training.y[kept], seed)
        parts.append(family.apply(learner, table.iloc[held]).set_axis(held))
    return family.learn(table, training.y, seed), pd.concat(parts).sort_index()


def apply(
    families: Mapping[str, Family], learners: Mapping[str, Any], table: pd.DataFrame
) -> pd.DataFrame:
    """The features of pairs that the learners were not fitted on."""
    found = [
        families[name].apply(learner, material(table, name, families[name]))
        for name, learner in learners.items()
    ]
    return features(table, found)
