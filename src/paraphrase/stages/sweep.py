"""Cross-validate and fit one experiment's classifiers, or fine-tune its model once per seed."""

from typing import TYPE_CHECKING

from paraphrase.digests import frozen
from paraphrase.learning.plan import SweepPlan
from paraphrase.progress import progress
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob
from paraphrase.stages.layout import CHECKPOINTS, selected, swept

if TYPE_CHECKING:
    from paraphrase.learning.outcome import Sweep


class Job(BaseJob):
    table: int
    plan: SweepPlan

    def sections(self) -> list[Settings]:
        return [self.plan.finetune] if self.plan.finetune else []

    def modules(self) -> list[str]:
        return self.plan.modules()


def _sweep(job: Job, experiment: str, workers: Workers) -> "Sweep":
    import pandas as pd

    from paraphrase.learning.finetune.seeds import fine_tune
    from paraphrase.learning.sweep import sweep
    from paraphrase.learning.table import split_table

    training, test = split_table(pd.read_parquet(selected(experiment) / f"{job.table}.parquet"))
    if not job.plan.finetune:
        return sweep(training, test, job.plan, workers)
    pairs, tested = (list(t.itertuples(index=False, name=None)) for t in (training.table, test))
    return fine_tune(job.plan.finetune, pairs, training.y, tested, CHECKPOINTS, workers)


def run(jobs: list[Job], workers: Workers, experiment: str) -> None:
    from paraphrase.stages.vet import vet

    vet(workers.memo)
    bar = progress(jobs, experiment, unit="variant", shown=len(jobs) > 1)
    swept(experiment).write_bytes(frozen([_sweep(job, experiment, workers) for job in bar]))
