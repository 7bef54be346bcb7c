"""Measure each feature's SHAP importance within its family. `select` applies the thresholds."""

from functools import partial
from pathlib import Path

from paraphrase.learning.settings import PruneSettings
from paraphrase.resources.checksum import sha256
from paraphrase.runtime import Workers
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import CORPORA, PRUNING, features_path, read_json, write_json

PLOTTED_PAIRS = 5000


class Job(BaseJob):
    corpus: str
    family: str
    table: str
    settings: PruneSettings


def _shap(job: Job, path: Path, labels: Path, positive: str) -> tuple[dict[str, float], bytes]:
    """Each feature's importance, and the values that the report plots."""
    import numpy as np
    import pandas as pd

    from paraphrase.features.table import feature_columns
    from paraphrase.learning.pruning import importance, shap_values

    classes, y = np.unique(pd.read_parquet(labels)["label"], return_inverse=True)
    table = pd.read_parquet(path).head(len(y))
    table = table[feature_columns(table)]
    values = shap_values(table, y, job.settings)
    found = importance(table, values)
    rows = np.linspace(0, len(y) - 1, min(len(y), PLOTTED_PAIRS)).astype(int)
    shown = table.to_numpy()[rows].ravel(order="F")
    plot = pd.DataFrame({"feature": table.columns.repeat(len(rows)), "value": shown})
    shap = values[rows, :, list(classes).index(positive)].ravel(order="F")
    return found, plot.assign(shap=shap, magnitude=plot["feature"].map(found)).to_parquet()


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(PRUNING, jobs)
    for job in jobs:
        paths = features_path(job.family, job.table), CORPORA / job.corpus / "train_labels.parquet"
        positive = read_json(CORPORA / job.corpus / "info.json")["positive"]
        inputs = [*map(sha256, paths), positive]
        key = workers.memo.key([__name__], [job.settings], inputs)
        found, plot = workers.memo.recall(key, partial(_shap, job, *paths, positive))
        write_json(PRUNING / f"{job.key}.json", found)
        (PRUNING / f"{job.key}.parquet").write_bytes(plot)
