"""Cross-validating every classifier of an experiment, then fitting each on all training pairs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from paraphrase.errors import UserError
from paraphrase.features.registry import family_class
from paraphrase.learning import learned
from paraphrase.learning.classifiers import Point, grid, searched
from paraphrase.learning.experiment import SweepPlan
from paraphrase.learning.fitting import fit, predict_grid, predict_proba
from paraphrase.learning.folds import Training
from paraphrase.learning.outcome import Outcome, Sweep, cv_accuracy
from paraphrase.progress import progress
from paraphrase.runtime import Workers

Chooser = Callable[[Training], list[str]]


class Fold(NamedTuple):
    """Rows to fit on, and rows to score."""

    training: Training
    scored: pd.DataFrame
    learners: dict[str, Any] | None = None


def _prepare(plan: SweepPlan, choose: Chooser | None, fold: Fold) -> Fold:
    """Turn a fold's material into features, from its training rows alone."""
    families = {name: family_class(name)(**given) for name, given in plan.learned.items()}
    learners, table = learned.cross_fit(families, fold.training, plan.seed)
    names = [name for family in families.values() for name in family.learned_features()]
    kept = [c for c in table if learned.base_name(c, names) not in plan.leave_out]
    if choose:
        kept = choose(replace(fold.training, table=table[kept]))
    scored = learned.apply(learners, fold.scored)[kept]
    return Fold(replace(fold.training, table=table[kept]), scored, learners)


def _grid(name: str, settings: Point, rows: int) -> list[Point]:
    points = [p for p in grid(name, settings) if p.get("n_neighbors", 0) <= rows]
    if not points:
        raise UserError(f"`n_neighbors` of {name} is more than a fold's {rows} training pairs.")
    return points


def _validate(seed: int, task: tuple[str, list[Point], Fold]) -> np.ndarray:
    name, points, fold = task
    return predict_grid(name, points, fold.training, fold.scored.to_numpy(float), seed)


def _refit(seed: int, task: tuple[str, Point, Fold]) -> tuple[Any, np.ndarray]:
    name, point, fold = task
    model = fit(name, point, fold.training, seed)
    return model, predict_proba(model, fold.scored.to_numpy(float))


def sweep(
    training: Training,
    test: pd.DataFrame | None,
    plan: SweepPlan,
    workers: Workers,
    choose: Chooser | None = None,
) -> Sweep:
    """Without `test`, only cross-validate. `choose` picks features inside each fold."""
    folds = training.folds(plan.folds, plan.seed)
    splits = [(kept, held[training.original[held]]) for kept, held in training.splits(folds)]
    parts = [Fold(training.take(kept), training.table.iloc[held]) for kept, held in splits]
    if test is not None:
        parts.append(Fold(training, test))
    if plan.learned or choose:
        prepared = workers.map(partial(_prepare, plan, choose), parts)
        parts = list(progress(prepared, "learned features", unit="fold", total=len(parts)))

    rows = min(len(part.training.y) for part in parts)
    grids = {name: _grid(name, settings, rows) for name, settings in plan.classifiers.items()}
    tasks = [(n, grids[n], Fold(*part[:2])) for n in grids for part in parts[: plan.folds]]
    validated = workers.map(partial(_validate, plan.seed), tasks)
    found = list(progress(validated, "cross-validation", unit="fit", total=len(tasks)))

    result = Sweep(training.y[training.original], folds[training.original], {})
    in_order = np.argsort(np.concatenate([held for _, held in splits]))
    best = {}
    for number, (name, points) in enumerate(grids.items()):
        per_fold = found[number * plan.folds : (number + 1) * plan.folds]
        held_out = np.concatenate(per_fold, axis=1)[:, in_order]
        chosen = int(np.argmax([cv_accuracy(p, result.y, result.folds) for p in held_out]))
        best[name] = points[chosen]
        settings = searched(name, plan.classifiers[name], best[name])
        result.outcomes[name] = Outcome(settings, held_out[chosen])

    if test is not None:
        whole = parts[-1]
        result.learners = whole.learners or {}
        result.typical = {str(k): float(v) for k, v in whole.training.table.median().items()}
        refits = [(name, point, Fold(*whole[:2])) for name, point in best.items()]
        fitted = workers.map(partial(_refit, plan.seed), refits)
        bar = progress(fitted, "final fit", unit="fit", total=len(refits))
        for (model, probabilities), outcome in zip(bar, result.outcomes.values(), strict=True):
            outcome.model, outcome.test = model, probabilities
    return result
