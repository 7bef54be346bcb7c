"""Splitting one file into training and test pairs, and taking a share of the training pairs."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from paraphrase.corpus.sentences import sentence_numbers
from paraphrase.errors import UserError


def split(pairs: pd.DataFrame, test_share: float, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Pairs linked by a chain of shared sentences stay together. Labels play no part."""
    groups = _linked_groups(pairs)
    sizes = np.bincount(groups)
    wanted = max(1, round(test_share * len(pairs)))
    in_test = np.zeros(len(sizes), dtype=bool)
    taken = 0
    for group in np.random.default_rng(seed).permutation(len(sizes)):
        if taken + sizes[group] <= wanted:
            in_test[group] = True
            taken += sizes[group]
    if taken < wanted / 2 or taken == len(pairs):
        raise UserError(
            f"Cannot set aside {wanted:,} of {len(pairs):,} pairs for testing with no sentence on "
            f"both sides; the largest group linked by shared sentences has {sizes.max():,}. "
            "Add pairs, change corpus.test_share, or give corpus.train and corpus.test."
        )
    test = in_test[groups]
    return pairs[~test].reset_index(drop=True), pairs[test].reset_index(drop=True)


def share_of(pairs: pd.DataFrame, share: float, seed: int) -> pd.DataFrame:
    """So much of each class, rounded up. Under one seed, a larger share holds every smaller one."""
    shuffled = pairs["label"].iloc[np.random.default_rng(seed).permutation(len(pairs))]
    classes = shuffled.groupby(shuffled)
    kept = classes.cumcount() < np.round(share * classes.transform("size"), 6)
    return pairs[kept.sort_index()].reset_index(drop=True)


def _linked_groups(pairs: pd.DataFrame) -> np.ndarray:
    numbers = sentence_numbers(pairs)
    first, second = numbers.T
    graph = coo_array((np.ones(len(pairs)), (first, second)), shape=(numbers.max() + 1,) * 2)
    return connected_components(graph, directed=False)[1][first]
