"""An experiment's table: a row per pair, with its features after the columns that place it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from paraphrase.learning.folds import Training

PLACING = ["split", "id", "label", "source"]
SENTENCES = ["first_sentence", "second_sentence"]
"""Sentence numbers, which the table has only for folds grouped by sentence."""


class Rows(NamedTuple):
    training: Training
    test: pd.DataFrame


def split_table(table: pd.DataFrame) -> Rows:
    """`split` is train, validation, test or copy. Test rows have no label."""
    known, test = table[table["split"] != "test"], table[table["split"] == "test"]
    y = np.unique(known["label"], return_inverse=True)[1]
    original, held = (known["split"] != "copy").to_numpy(), known["split"] == "validation"
    sentences = known[SENTENCES].to_numpy(int) if SENTENCES[0] in table else None
    features = table.columns.drop([*PLACING, *SENTENCES], errors="ignore")
    validation, source = held.to_numpy() if held.any() else None, known["source"].to_numpy(int)
    training = Training(known[features], y, source, original, sentences, validation)
    return Rows(training, test[features])


def copy_rows(copies: pd.DataFrame, train: pd.DataFrame) -> pd.DataFrame:
    """The placing columns of augmented copies: their own ids, and the rest from their sources."""
    rows = train[train["split"] == "train"].set_index("id").loc[copies["source"]]
    return rows.reset_index(drop=True).assign(split="copy", id=copies["id"].to_numpy())


def leaking(rows: pd.DataFrame) -> pd.DataFrame:
    """With the copies as training pairs of their own, which is wrong on purpose."""
    rows = rows.replace({"split": {"copy": "train"}}).assign(source=np.arange(len(rows)))
    return rows.drop(columns=SENTENCES, errors="ignore")
