"""An experiment's table: a row per pair, with its features after the columns that place it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from paraphrase.learning.folds import Training

PLACING = ["split", "id", "label", "group"]


class Rows(NamedTuple):
    training: Training
    test: pd.DataFrame
    classes: list[str]
    train_ids: list[str]
    test_ids: list[str]


def split_table(table: pd.DataFrame) -> Rows:
    """`split` is train, test or copy. Test rows have no label."""
    known, test = table[table["split"] != "test"], table[table["split"] == "test"]
    classes, y = np.unique(known["label"], return_inverse=True)
    original = (known["split"] == "train").to_numpy()
    training = Training(known.drop(columns=PLACING), y, known["group"].to_numpy(int), original)
    ids = known["id"][original].tolist(), test["id"].tolist()
    return Rows(training, test.drop(columns=PLACING), classes.tolist(), *ids)
