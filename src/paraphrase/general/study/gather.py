"""Read every set of pairs, and put the test sets in a file of their own."""

import re

import numpy as np
import pandas as pd

from paraphrase.corpus.read import read_pairs
from paraphrase.general.study.settings import KNOWN, TESTS, Source, Study

SENTENCES = ["sentence1", "sentence2"]
UNRELATED = 0.25  # Of the written sentences.


def _read(source: Source, study: Study) -> pd.DataFrame:
    tables = []
    for path in map(study.sets.find, source.paths):
        file = read_pairs(path, source.read)
        kinds = pd.read_csv(path, sep="\t", quoting=3)["kind"] if "kind" in file.unused else ""
        tables.append(file.pairs.assign(kind=kinds, label=file.pairs["label"].astype(int)))
    table = pd.concat(tables, ignore_index=True)
    return table.sample(source.sample, random_state=study.seed) if source.sample else table


def _unrelated(written: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Sentences of different pairs, since nearly all written pairs share a topic."""
    drawn = written.drop_duplicates("sentence1").sample(frac=UNRELATED, random_state=seed)
    return drawn.assign(sentence2=np.roll(drawn["sentence2"], 1), kind="unrelated", label=0)


def _restyled(text: str, number: int) -> str:
    """So that the way of typing tells the head neither a pair's corpus nor its label."""
    if number % 2:  # PAWS has spaces around its punctuation.
        text = re.sub(r" (?=[,.;:!?)]|'s\b)|(?<=\() ", "", text)
    return text if number % 7 else text.lower().rstrip(" .")


def run(study: Study) -> None:
    def gather(role: str) -> pd.DataFrame:
        sets = getattr(study.sets, role).items()
        tables = [_read(source, study).assign(set=name, role=role) for name, source in sets]
        return pd.concat(tables, ignore_index=True)

    train = gather("train")
    train = pd.concat(
        [train, _unrelated(train[train["kind"] != ""], study.seed)], ignore_index=True
    )
    numbers = train["sentence1"].factorize()[0]
    for column in SENTENCES:
        train[column] = list(map(_restyled, train[column], numbers))
    pd.concat([train, gather("development")], ignore_index=True).to_parquet(KNOWN)
    gather("test").to_parquet(TESTS)
