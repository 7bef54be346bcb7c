"""Cross-validating every classifier of an experiment, then fitting each on all training pairs."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from paraphrase.digests import digest
from paraphrase.errors import UserError
from paraphrase.learning import saving
from paraphrase.learning.classifiers import CLASSIFIERS, Point, grid, one_search, searched
from paraphrase.learning.fitting import fit, matrix, predict_fold, predict_proba
from paraphrase.learning.folds import Training
from paraphrase.learning.outcome import Outcome, Sweep, cv_accuracy
from paraphrase.learning.plan import SweepPlan
from paraphrase.learning.preparing import Fold, pruned, with_learned
from paraphrase.runtime import Workers


class Fit(NamedTuple):
    name: str
    points: list[Point]
    fold: Fold
    role: Literal["fold", "final", "saved"]


def _searches(name: str, settings: Point, rows: int) -> list[list[Point]]:
    """The grid's points, in groups that one fit serves."""
    points = [p for p in grid(name, settings) if p.get("n_neighbors", 0) <= rows]
    if not points:
        raise UserError(f"`n_neighbors` of {name} is more than a fold's {rows} training pairs.")
    return [points] if one_search(name, settings) else [[point] for point in points]


def _fit(seed: int, task: Fit) -> tuple[np.ndarray, bytes | str]:
    """Class probabilities, and the model if it is to be saved."""
    name, points, (training, scored), role = task
    if role == "fold":
        return predict_fold(name, points, training, matrix(scored), seed), b""
    model = fit(name, points[0], training, seed)
    found = predict_proba(model, matrix(scored))
    try:
        return found, saving.dumps(model) if role == "saved" else b""
    except UserError as refusal:  # It matters only if this classifier comes to vote.
        return found, str(refusal)


def _run(fits: list[Fit], seed: int, workers: Workers) -> Iterator[Any]:
    """Each fit is kept under its own rows and settings, so that a change repeats no other."""
    scopes = {
        name: workers.memo.key([__name__, CLASSIFIERS[name].estimator], [], name, seed)
        for name in {task.name for task in fits}
    }
    rows = {key: fold.digest() for key, fold in {id(f.fold): f.fold for f in fits}.items()}
    keys = [digest(scopes[name], points, rows[id(fold)], role) for name, points, fold, role in fits]
    return iter(workers.each(partial(_fit, seed), fits, keys, "sweep"))


def sweep(training: Training, test: pd.DataFrame, plan: SweepPlan, workers: Workers) -> Sweep:
    numbers = training.folds(plan.folds, plan.seed)
    result = Sweep(training.y[training.original], numbers[training.original], {})
    splits = [(kept, held[training.original[held]]) for kept, held in training.splits(numbers)]
    folds = [Fold(training.take(kept), training.table.iloc[held]) for kept, held in splits]
    folds.append(Fold(training, test))
    if plan.learned:
        folds, result.learners = with_learned(folds, plan, workers)
    if plan.pruning:
        folds, result.pruned = pruned(folds, plan.pruning, workers)
    *folds, whole = folds
    result.typical = {str(k): float(v) for k, v in whole.training.table.median().items()}

    rows = min(len(fold.training.y) for fold in folds)
    grids = {name: _searches(name, settings, rows) for name, settings in plan.classifiers.items()}
    role: Any = "saved" if plan.saved else "final"
    # A classifier with nothing to choose has its long final fit first, so no worker ends late.
    settled = [name for name, grid in grids.items() if [len(points) for points in grid] == [1]]
    fits = [Fit(name, grids[name][0], whole, role) for name in settled]
    fits += [Fit(n, points, fold, "fold") for n in grids for points in grids[n] for fold in folds]
    found = _run(fits, plan.seed, workers)
    final = {name: next(found) for name in settled}

    in_order = np.argsort(np.concatenate([held for _, held in splits]))
    best = {}
    for name, searches in grids.items():
        scored = [np.concatenate([next(found)[0] for _ in folds], axis=1) for _ in searches]
        held_out = np.concatenate(scored)[:, in_order]
        chosen = int(np.argmax([cv_accuracy(p, result.y, result.folds) for p in held_out]))
        best[name] = [point for points in searches for point in points][chosen], held_out[chosen]

    fits = [
        Fit(name, [point], whole, role) for name, (point, _) in best.items() if name not in final
    ]
    final |= zip((task.name for task in fits), _run(fits, plan.seed, workers), strict=True)
    for name, (point, held_out) in best.items():
        settings = searched(name, plan.classifiers[name], point)
        result.outcomes[name] = Outcome(settings, held_out, *final[name])
    return result
