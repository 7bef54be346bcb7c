"""A finished experiment's files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.results import VOTE, Summary, probability_column
from paraphrase.stages.layout import read_json, write_json


class Scored(NamedTuple):
    """As in `Result`."""

    summary: Summary
    test: pd.DataFrame
    cv: pd.DataFrame


def predictions(
    found: Mapping[str, np.ndarray],
    answers: np.ndarray | None,
    labelled: pd.DataFrame,
    classes: Sequence[str],
) -> pd.DataFrame:
    """From each model's class probabilities, the rows of `labelled` that it scored.

    `answers` are the vote's. The other models answer with their likeliest class.
    """
    tables, names = [], list(map(probability_column, classes))
    for model, probabilities in found.items():
        columns = pd.DataFrame(probabilities, labelled.index, names)
        predicted = np.array(classes)[answers if model == VOTE else probabilities.argmax(axis=1)]
        table = labelled.assign(model=model, predicted=predicted).join(columns)
        tables.append(table[(model == VOTE) | ~np.isnan(probabilities[:, 0])])
    return pd.concat(tables, ignore_index=True)


def with_corpus(signature: Mapping[str, str], corpus: CorpusInfo) -> dict[str, str]:
    own = {"corpus": corpus.name, "corpus checksum": corpus.checksum}
    return own | dict(signature) | own


def announce(name: str, scored: Scored) -> None:
    vote, cv = scored.test[scored.test["model"] == VOTE], scored.summary.cv_accuracy
    line = f"{name}: test accuracy {100 * (vote['label'] == vote['predicted']).mean():.2f}"
    leaky = " (LEAKY)" if (augment := scored.summary.spec.augment) and augment.leaky else ""
    held = "validation" if scored.summary.corpus.n_validation else "held-out training"
    print(line if cv is None else f"{line}, on {held} pairs {cv:.2f}{leaky}", flush=True)


def write_results(folder: Path, found: Sequence[Scored]) -> None:
    write_json(folder / "summaries.json", [each.summary.model_dump(mode="json") for each in found])
    for number, each in enumerate(found):
        each.test.to_parquet(folder / f"test-{number}.parquet", index=False)
        each.cv.to_parquet(folder / f"cv-{number}.parquet", index=False)


def read_results(folder: Path) -> list[Scored]:
    return [
        Scored(
            Summary(**s), *(pd.read_parquet(folder / f"{t}-{n}.parquet") for t in ("test", "cv"))
        )
        for n, s in enumerate(read_json(folder / "summaries.json"))
    ]
