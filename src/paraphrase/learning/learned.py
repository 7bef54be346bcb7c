"""Features that learn from labels, cross-fitted so that no pair's value has seen its label."""

from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd

from paraphrase.features.base import MATERIAL, Family
from paraphrase.learning.folds import Training


def _material(table: pd.DataFrame, family: str) -> pd.DataFrame:
    return table.loc[:, table.columns.str.startswith(f"{MATERIAL}{family}_")]


def _features(table: pd.DataFrame, learned: list[pd.DataFrame]) -> pd.DataFrame:
    cached = table.loc[:, ~table.columns.str.startswith(MATERIAL)]
    return pd.concat([cached, *(part.set_axis(table.index) for part in learned)], axis=1)


def base_name(column: str, names: Collection[str]) -> str:
    """The feature that a column holds: with more than two classes, `name_2` is one of `name`'s."""
    return column if column in names else column.rpartition("_")[0]


def cross_fit(
    families: Mapping[str, Family], training: Training, seed: int
) -> tuple[dict[str, Any], pd.DataFrame]:
    """Each family's learner fitted on all rows, and the rows' features from inner folds."""
    learners, learned = {}, []
    for name, family in families.items():
        material, parts = _material(training.table, name), []
        for kept, held in training.inner_splits(seed):
            learner = family.learner(seed).fit(material.iloc[kept], training.y[kept])
            parts.append(learner.transform(material.iloc[held]).set_axis(held))
        learned.append(pd.concat(parts).sort_index())
        learners[name] = family.learner(seed).fit(material, training.y)
    return learners, _features(training.table, learned)


def apply(learners: Mapping[str, Any], table: pd.DataFrame) -> pd.DataFrame:
    """The features of pairs that the learners were not fitted on."""
    return _features(
        table, [learner.transform(_material(table, name)) for name, learner in learners.items()]
    )
