"""From annotated pairs to a family's table, in the pipeline and in a detector alike."""

from collections.abc import Sequence

import pandas as pd

from paraphrase.features.base import MATERIAL, Columns, Family, State
from paraphrase.text.sentence import Pair

SWAPPED = "@swapped"
"""The suffix of a one-sided feature's value with the two sentences swapped."""


def as_table(family: Family, columns: Columns) -> pd.DataFrame:
    return pd.DataFrame(dict(columns)).astype(dict.fromkeys(family.features(), float))


def tabulate(
    family: Family, state: State, pairs: Sequence[Pair], *, ascii_only: bool, both_orders: bool
) -> pd.DataFrame:
    table = as_table(family, family.score(pairs, state, ascii_only=ascii_only))
    if not (both_orders and family.one_sided):
        return table
    swapped = [(b, a) for a, b in pairs]
    other = tabulate(family, state, swapped, ascii_only=ascii_only, both_orders=False)
    material = [column for column in table if column.startswith(MATERIAL)]
    turned = [a.surface > b.surface for a, b in pairs]  # A learner sees one order for both.
    table[material] = table[material].mask(pd.Series(turned), other[material], axis=0)
    return pd.concat([table, other[feature_columns(other)].add_suffix(SWAPPED)], axis=1)


def feature_columns(table: pd.DataFrame) -> list[str]:
    return [c for c in table if not c.startswith(MATERIAL) and not c.endswith(SWAPPED)]


def settle_order(table: pd.DataFrame, *, symmetric: bool) -> pd.DataFrame:
    """One column per feature: its mean over both orders, or its value in the given order."""
    swapped = [column for column in table if column.endswith(SWAPPED)]
    settled = table.drop(columns=swapped)
    if symmetric:
        for column in swapped:
            name = column.removesuffix(SWAPPED)
            settled[name] = (table[name] + table[column]) / 2
    return settled
