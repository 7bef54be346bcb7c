"""Features that learn from labels, cross-fitted so that no pair's value has seen its label."""

from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd

from paraphrase.features.base import MATERIAL, Family
from paraphrase.learning.folds import Training


def material(table: pd.DataFrame, family: str) -> pd.DataFrame:
    return table.loc[:, table.columns.str.startswith(f"{MATERIAL}{family}_")]


def features(table: pd.DataFrame, learned: list[pd.DataFrame]) -> pd.DataFrame:
    cached = table.loc[:, ~table.columns.str.startswith(MATERIAL)]
    return pd.concat([cached, *(part.set_axis(table.index) for part in learned)], axis=1)


def base_name(column: str, names: Collection[str]) -> str:
    """The feature that a column holds: with more than two classes, `name_2` is one of `name`'s."""
    return column if column in names else column.rpartition("_")[0]


def cross_fit(family: Family, training: Training, seed: int) -> tuple[Any, pd.DataFrame]:
    """The family's learner fitted on all its material, and the rows' features from inner folds."""
    table, parts = training.table, []
    for kept, held in training.inner_splits(seed):
        learner = family.learner(seed).fit(table.iloc[kept], training.y[kept])
        parts.append(learner.transform(table.iloc[held]).set_axis(held))
    return family.learner(seed).fit(table, training.y), pd.concat(parts).sort_index()


def apply(learners: Mapping[str, Any], table: pd.DataFrame) -> pd.DataFrame:
    """The features of pairs that the learners were not fitted on."""
    return features(
        table, [learner.transform(material(table, name)) for name, learner in learners.items()]
    )
