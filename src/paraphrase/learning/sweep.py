"""Cross-validating every classifier of an experiment, then fitting each on all training pairs."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from paraphrase.digests import digest
from paraphrase.errors import UserError
from paraphrase.learning import saving
from paraphrase.learning.classifiers import (
    CLASSIFIERS,
    Point,
    grid,
    modules_of,
    one_search,
    searched,
)
from paraphrase.learning.criterion import Criterion
from paraphrase.learning.fitting import every_k, fit, matrix, predict_proba
from paraphrase.learning.folds import Training
from paraphrase.learning.outcome import Outcome, Sweep
from paraphrase.learning.plan import SweepPlan
from paraphrase.learning.preparing import Fold, pruned, with_learned
from paraphrase.runtime import Workers
from paraphrase.usercode import Code


class Fit(NamedTuple):
    name: str
    points: list[Point]
    fold: Fold
    role: Literal["fold", "final", "saved"]


def _searches(name: str, settings: Point, rows: int) -> list[list[Point]]:
    """The grid's points, in groups that one fit serves."""
    points = [p for p in grid(name, settings) if (p.get("n_neighbors") or 0) <= rows]
    if not points:
        raise UserError(f"`n_neighbors` of {name} is more than a fold's {rows} training pairs.")
    return [points] if one_search(name, settings) else [[point] for point in points]


def _fitted(seed: int, task: Fit, code: Code | None) -> tuple[np.ndarray, bytes | str]:
    name, points, (training, scored), role = task
    if len(points) > 1:
        return np.stack(list(every_k(points, training, matrix(scored)))), b""
    model = fit(name, points[0], training, seed, kept=role != "fold", code=code)
    answers = partial(predict_proba, X=matrix(scored), n_classes=training.y.max() + 1)
    found = answers(model)

    def unchanged(copy: Any) -> bool:
        return name in CLASSIFIERS or np.allclose(answers(copy), found)

    return found[None], saving.dumps(model, unchanged) if role == "saved" else b""


def _fit(seed: int, code: dict[str, Code], task: Fit) -> tuple[np.ndarray, bytes | str]:
    """Class probabilities (points × rows × classes), and the model if it is to be saved."""
    own = code.get(task.name)
    try:
        return _fitted(seed, task, own)
    except Exception as error:
        if task.name in CLASSIFIERS:
            raise
        raise UserError(f"{task.name}: {own.blame(error) if own else error}") from error


def _run(fits: list[Fit], plan: SweepPlan, workers: Workers) -> Iterator[Any]:
    """Each fit is kept under its own rows and settings, so that a change repeats no other."""
    scopes = {}
    for name in {task.name for task in fits}:
        modules, own = modules_of([name], plan.code), filter(None, [plan.code.get(name)])
        scopes[name] = workers.memo.key([__name__, *modules], own, name, plan.seed)
    rows = {key: fold.digest() for key, fold in {id(f.fold): f.fold for f in fits}.items()}
    keys = [digest(scopes[name], points, rows[id(fold)], role) for name, points, fold, role in fits]
    return iter(workers.each(partial(_fit, plan.seed, plan.code), fits, keys, "sweep"))


def sweep(
    training: Training, test: pd.DataFrame, plan: SweepPlan, workers: Workers, positive: int = 1
) -> Sweep:
    numbers, criterion = training.folds(plan.folds, plan.seed), Criterion(plan.metric, positive)
    judged = training.original & (numbers >= 0)
    result = Sweep(training.y[judged], numbers[judged], {})
    splits = [(kept, held[training.original[held]]) for kept, held in training.splits(numbers)]
    folds = [Fold(training.take(kept), training.table.iloc[held]) for kept, held in splits]
    if training.validation is not None:
        training = training.take(np.flatnonzero(~training.validation))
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
    found = _run(fits, plan, workers)
    final = {name: next(found) for name in settled}

    in_order = np.argsort(np.concatenate([held for _, held in splits]))
    best = {}
    for name, searches in grids.items():
        scored = [np.concatenate([next(found)[0] for _ in folds], axis=1) for _ in searches]
        held_out = np.concatenate(scored)[:, in_order]
        chosen = int(np.argmax([criterion.mean(p, result.y, result.folds) for p in held_out]))
        best[name] = [point for points in searches for point in points][chosen], held_out[chosen]

    fits = [
        Fit(name, [point], whole, role) for name, (point, _) in best.items() if name not in final
    ]
    final |= zip((task.name for task in fits), _run(fits, plan, workers), strict=True)
    for name, (point, held_out) in best.items():
        settings = searched(name, plan.classifiers[name], point)
        [tested], model = final[name]
        result.outcomes[name] = Outcome(settings, held_out, tested, model)
    return result
