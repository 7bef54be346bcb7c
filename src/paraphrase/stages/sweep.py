"""Cross-validate and fit one experiment's classifiers, or fine-tune its model once per seed."""

import pickle

import numpy as np
import pandas as pd

from paraphrase.learning.experiment import SweepPlan
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.outcome import Sweep
from paraphrase.learning.sweep import sweep
from paraphrase.learning.table import Rows, split_table
from paraphrase.paramfile import ParamFile
from paraphrase.runtime import RuntimeSettings, start_workers
from paraphrase.stages.common import CHECKPOINTS, EXPERIMENTS, read_json, run

SEED_BYTES = 6e9  # What fine-tuning a base-sized model takes on a CPU.


def room_for_seeds(runtime: RuntimeSettings) -> RuntimeSettings:
    """By default, train no more seeds at once than memory holds."""
    import psutil

    room = max(1, int(psutil.virtual_memory().total // SEED_BYTES))
    workers = runtime.workers or min(runtime.worker_count(), room)
    return runtime.model_copy(update={"workers": workers})


def _fine_tune(name: str, recipe: Recipe, rows: Rows, runtime: RuntimeSettings) -> Sweep:
    from paraphrase.learning.finetune.seeds import fine_tune, signature
    from paraphrase.models.precision import has_gpu

    pairs, test = (
        list(table.itertuples(index=False, name=None)) for table in (rows.training.table, rows.test)
    )
    y = rows.training.y
    with start_workers(room_for_seeds(runtime), share_gpu=has_gpu()) as workers:
        outcomes = fine_tune(recipe, pairs, y, test, CHECKPOINTS / name, workers)
    return Sweep(y, np.zeros_like(y), outcomes, signature=signature(recipe))


def main(name: str) -> None:
    folder = EXPERIMENTS / name
    plan = SweepPlan(**read_json(folder / "select/plan.json"))
    rows = split_table(pd.read_parquet(folder / "select/table.parquet"))
    runtime = ParamFile().section("runtime", RuntimeSettings)
    if plan.finetune:
        result = _fine_tune(name, plan.finetune, rows, runtime)
    else:
        with start_workers(runtime) as workers:
            result = sweep(rows.training, rows.test, plan, workers)
    # This file only passes from this stage to the next. What users keep is the detector.
    with (folder / "sweep.pickle").open("wb") as file:
        pickle.dump(result, file)


if __name__ == "__main__":
    run(main)
