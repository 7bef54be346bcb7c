"""Write one experiment's tables, which shield its sweep from other experiments' features."""

from typing import TYPE_CHECKING

from paraphrase.errors import UserError
from paraphrase.runtime import Workers
from paraphrase.stages import layout as at
from paraphrase.stages.jobs import BaseJob

if TYPE_CHECKING:
    import pandas as pd


class Job(BaseJob):
    """It refers to the jobs of earlier stages by their keys."""

    corpus: str
    copies: str | None
    sentences: str
    tables: dict[str, list[str]]
    """By family: that of the corpus, then that of any copies. Fine-tuning has none."""

    importances: dict[str, str]
    threshold: float
    leave_out: list[str]
    symmetric: bool
    group_folds: bool
    leaky: bool


def _rows(job: Job) -> "pd.DataFrame":
    """The placing columns of the training pairs, the test pairs and then any copies."""
    import pandas as pd

    from paraphrase.corpus.sentences import sentence_numbers
    from paraphrase.learning.table import PLACING, SENTENCES, copy_rows, leaking

    pairs = pd.read_parquet(at.CORPORA / job.corpus / "pairs.parquet")
    train = pd.read_parquet(at.CORPORA / job.corpus / "train_labels.parquet")
    train = train.assign(split="train", source=range(len(train)))[PLACING]
    if job.group_folds:
        train[SENTENCES] = sentence_numbers(pairs[pairs["split"] == "train"])
    parts = [train, pairs.loc[pairs["split"] == "test", ["split", "id"]]]
    if job.copies:
        parts.append(copy_rows(pd.read_parquet(at.AUGMENTED / f"{job.copies}.parquet"), train))
    rows = pd.concat(parts, ignore_index=True)
    return leaking(rows) if job.leaky else rows


def _columns(job: Job, dropped: list[str]) -> "pd.DataFrame":
    import pandas as pd

    from paraphrase.features.table import settle_order

    if not job.tables:
        path = at.PREPROCESSED / f"{job.sentences}.parquet"
        return pd.read_parquet(path, columns=["surface1", "surface2"])
    families = [
        pd.concat([pd.read_parquet(at.features_path(family, k)) for k in keys], ignore_index=True)
        for family, keys in job.tables.items()
    ]
    table = settle_order(pd.concat(families, axis=1), symmetric=job.symmetric)
    return table.drop(columns=dropped, errors="ignore")


def run(jobs: list[Job], workers: Workers, experiment: str) -> None:
    for number, job in enumerate(jobs):
        ranked = (at.read_json(at.PRUNING / f"{key}.json") for key in job.importances.values())
        pruned = [f for family in ranked for f, value in family.items() if value <= job.threshold]
        columns = _columns(job, pruned + job.leave_out)
        if columns.columns.empty:
            raise UserError(
                f"experiments.{experiment}: pruning at {job.threshold} leaves no feature. "
                "Lower `prune_threshold`, or turn `prune` off."
            )
        states = {
            family: at.read_json(at.features_path(family, keys[0]).with_suffix(".json"))
            for family, keys in job.tables.items()
        }
        path = at.selected(experiment) / f"{number}.parquet"
        at.write_json(path.with_suffix(".json"), {"pruned": pruned, "states": states})
        _rows(job).join(columns).to_parquet(path)
