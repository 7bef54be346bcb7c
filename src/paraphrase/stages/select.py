"""Write one experiment's tables, which shield its sweep from other experiments' features."""

from fnmatch import fnmatchcase
from functools import partial
from typing import TYPE_CHECKING

from paraphrase.errors import UserError, nearest
from paraphrase.resources.checksum import sha256
from paraphrase.runtime import Workers
from paraphrase.stages import layout as at
from paraphrase.stages.jobs import BaseJob

if TYPE_CHECKING:
    import pandas as pd

_OF_CORPUS = ("pairs", "train_labels", "validation_labels")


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
    awaited: list[str]
    learned: dict[str, list[str]]
    """By family, the features that the sweep will add."""

    symmetric: bool
    group_folds: bool
    leaky: bool


def _rows(job: Job) -> "pd.DataFrame":
    """The placing columns of the training, validation and test pairs, and then of any copies."""
    import pandas as pd

    from paraphrase.corpus.sentences import sentence_numbers
    from paraphrase.learning.table import PLACING, SENTENCES, copy_rows, leaking

    pairs = pd.read_parquet(at.CORPORA / job.corpus / "pairs.parquet")
    train = pd.concat(
        pd.read_parquet(at.CORPORA / job.corpus / f"{split}_labels.parquet").assign(split=split)
        for split in ("train", "validation")
    )
    train = train.assign(source=range(len(train)))[PLACING]
    if job.group_folds:
        train[SENTENCES] = sentence_numbers(pairs[pairs["split"] != "test"])
    parts = [train, pairs.loc[pairs["split"] == "test", ["split", "id"]]]
    if job.copies:
        parts.append(copy_rows(pd.read_parquet(at.AUGMENTED / f"{job.copies}.parquet"), train))
    rows = pd.concat(parts, ignore_index=True)
    return leaking(rows) if job.leaky else rows


def _check_names(job: Job, features: dict[str, list[str]]) -> None:
    """Only now is it known what a user's function gives."""
    owners: dict[str, str] = {}
    for family, names in features.items():
        for name in (*names, *job.learned[family]):
            if owners.setdefault(name, family) != family:
                raise UserError(f"{owners[name]} and {family} both have a feature '{name}'.")
    for pattern in job.awaited:
        if not any(fnmatchcase(name, pattern) for name in owners):
            raise UserError(f"leave_out: no feature is '{pattern}'. {nearest(pattern, owners)}")


def _columns(job: Job, pruned: list[str]) -> tuple["pd.DataFrame", list[list[str]]]:
    """The table, and the features of each family that are left in it."""
    import pandas as pd

    from paraphrase.features.table import feature_columns, settle_order

    if not job.tables:
        path = at.PREPROCESSED / f"{job.sentences}.parquet"
        return pd.read_parquet(path, columns=["surface1", "surface2"]), []
    tables = {
        name: pd.concat(
            [pd.read_parquet(at.features_path(name, k)) for k in keys], ignore_index=True
        )
        for name, keys in job.tables.items()
    }
    features = {family: feature_columns(table) for family, table in tables.items()}
    _check_names(job, features)
    names = [name for own in features.values() for name in own]
    left_out = [name for name in names if any(fnmatchcase(name, p) for p in job.leave_out)]
    table = settle_order(pd.concat(tables.values(), axis=1), symmetric=job.symmetric)
    table = table.drop(columns=pruned + left_out)
    if table.columns.empty:
        raise UserError(
            f"pruning at {job.threshold} leaves no feature. Lower `prune_threshold`, or turn "
            "`prune` off."
            if pruned
            else "leave_out: no feature is left."
        )
    return table, list(filter(None, ([f for f in own if f in table] for own in features.values())))


def _table(job: Job, pruned: list[str]) -> tuple[bytes, list[list[str]]]:
    columns, families = _columns(job, pruned)
    return _rows(job).join(columns).to_parquet(), families


def _inputs(job: Job) -> list[str]:
    """Checksums of all that `_table` reads."""
    files = [
        *(at.CORPORA / job.corpus / f"{name}.parquet" for name in _OF_CORPUS),
        *(at.features_path(family, key) for family, keys in job.tables.items() for key in keys),
        *([at.AUGMENTED / f"{job.copies}.parquet"] if job.copies else []),
        at.PREPROCESSED / f"{job.sentences}.parquet",
    ]
    return list(map(sha256, files))


def run(jobs: list[Job], workers: Workers, experiment: str) -> None:
    """Any new feature reruns this for every experiment, and the memo spares most of them pandas."""
    for number, job in enumerate(jobs):
        ranked = (at.read_json(at.PRUNING / f"{key}.json") for key in job.importances.values())
        pruned = [f for family in ranked for f, value in family.items() if value <= job.threshold]
        key = workers.memo.key([__name__], [], job.model_dump_json(), pruned, _inputs(job))
        try:
            table, families = workers.memo.recall(key, partial(_table, job, pruned))
        except UserError as error:
            raise UserError(f"experiments.{experiment}: {error}") from None
        states = {
            family: at.read_json(at.features_path(family, keys[0]).with_suffix(".json"))
            for family, keys in job.tables.items()
        }
        corpus = at.read_json(at.CORPORA / job.corpus / "info.json")
        about = {"pruned": pruned, "states": states, "families": families}
        about["positive"] = corpus["classes"].index(corpus["positive"])
        path = at.selected(experiment) / f"{number}.parquet"
        at.write_json(path.with_suffix(".json"), about)
        path.write_bytes(table)
