"""Cross-validate and fit one experiment's classifiers, or fine-tune its model once per seed."""

from typing import TYPE_CHECKING

from paraphrase.digests import frozen
from paraphrase.errors import PairError, UserError
from paraphrase.learning.plan import SweepPlan
from paraphrase.progress import progress
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob
from paraphrase.stages.layout import CHECKPOINTS, read_json, selected, swept

if TYPE_CHECKING:
    from paraphrase.learning.outcome import Sweep


class Job(BaseJob):
    table: int
    plan: SweepPlan

    def sections(self) -> list[Settings]:
        return [*filter(None, [self.plan.finetune]), *self.plan.learned.values()]

    def modules(self) -> list[str]:
        return self.plan.modules()


def _sweep(job: Job, experiment: str, workers: Workers) -> "Sweep":
    import pandas as pd

    from paraphrase.learning.criterion import Criterion
    from paraphrase.learning.finetune.lesson import Lesson
    from paraphrase.learning.sweep import sweep
    from paraphrase.learning.table import split_table

    path, plan = selected(experiment) / f"{job.table}.parquet", job.plan
    table, about = pd.read_parquet(path), read_json(path.with_suffix(".json"))
    training, test = split_table(table)
    if plan.finetune:
        from paraphrase.learning.finetune.seeds import fine_tune

        pairs, tested = (list(t.itertuples(index=False, name=None)) for t in (training.table, test))
        held = int((table["split"] == "validation").sum())
        lesson = Lesson(pairs, training.y, tested, held, Criterion(plan.metric, about["positive"]))
        return fine_tune(plan.finetune, lesson, CHECKPOINTS, workers)
    if plan.pruning:
        pruning = plan.pruning.model_copy(update={"families": about["families"]})
        plan = plan.model_copy(update={"pruning": pruning})
    try:
        return sweep(training, test, plan, workers, about["positive"])
    except PairError as error:
        raise UserError(error.naming(table["id"][error.pair])) from None


def run(jobs: list[Job], workers: Workers, experiment: str) -> None:
    from paraphrase.stages.vet import vet

    vet(workers.memo)
    bar = progress(jobs, experiment, unit="variant", shown=len(jobs) > 1)
    swept(experiment).write_bytes(frozen([_sweep(job, experiment, workers) for job in bar]))
