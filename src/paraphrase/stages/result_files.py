"""A finished experiment's files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.results import Result, Summary, probability_column
from paraphrase.stages.common import RESULTS, read_json, write_json


def predictions(
    model: str, labelled: pd.DataFrame, probabilities: np.ndarray, classes: Sequence[str]
) -> pd.DataFrame:
    """The rows of `labelled` that the model scored, as `Result` holds them."""
    columns = {probability_column(label): probabilities[:, i] for i, label in enumerate(classes)}
    predicted = np.array(classes)[probabilities.argmax(axis=1)]
    table = labelled.assign(model=model, predicted=predicted, **columns)
    return table[~np.isnan(probabilities[:, 0])]


def kind_of(families: list[str]) -> Literal["classical", "frozen", "fine-tuned"]:
    """Whether a cross-encoder reads the pairs, and whether it was trained further."""
    if not families:
        return "fine-tuned"
    return "frozen" if "entailment" in families else "classical"


def corpus_signature(corpus: CorpusInfo) -> dict[str, str]:
    return {"corpus": corpus.name, "corpus checksum": corpus.checksum}


def write_result(result: Result, root: Path = Path()) -> None:
    folder = root / RESULTS / result.summary.id
    write_json(folder / "summary.json", result.summary.model_dump())
    result.test.to_parquet(folder / "test.parquet", index=False)
    result.cv.to_parquet(folder / "cv.parquet", index=False)


def read_result(name: str, root: Path = Path()) -> Result:
    folder = root / RESULTS / name
    return Result(
        Summary(**read_json(folder / "summary.json")),
        pd.read_parquet(folder / "test.parquet"),
        pd.read_parquet(folder / "cv.parquet"),
    )
