"""From annotated pairs to a family's table, in the pipeline and in a detector alike."""

from collections.abc import Sequence

import pandas as pd

from paraphrase.features.base import Columns, Family, State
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
    return pd.concat([table, other.add_suffix(SWAPPED)], axis=1)


def settle_order(table: pd.DataFrame, *, symmetric: bool) -> pd.DataFrame:
    """One column per feature: its mean over both orders, or its value in the given order."""
    swapped = [column for column in table if column.endswith(SWAPPED)]
    settled = table.drop(columns=swapped)
    if symmetric:
        for column in swapped:
            name = column.removesuffix(SWAPPED)
            settled[name] = (table[name] + table[column]) / 2
    return settled
