"""What is done to each fold before a classifier sees it, from its training rows alone."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from paraphrase.digests import digest
from paraphrase.errors import UserError
from paraphrase.features.base import Family
from paraphrase.features.names import base_name
from paraphrase.learning import learned, saving
from paraphrase.learning.folds import Training
from paraphrase.learning.plan import FoldPruning, SweepPlan
from paraphrase.learning.pruning import importance, shap_values
from paraphrase.runtime import Workers


class Fold(NamedTuple):
    """Rows to fit on, and rows to score."""

    training: Training
    scored: pd.DataFrame

    def each_table(self, change: Any) -> "Fold":
        return Fold(replace(self.training, table=change(self.training.table)), change(self.scored))

    def digest(self) -> str:
        """Of all that a fit can depend on. The columns' names are no part of it."""
        rows = self.training
        tables = (table.to_numpy() for table in (rows.table, self.scored))
        values = [t.tolist() if t.dtype == object else np.ascontiguousarray(t) for t in tables]
        return digest(values, rows.y, rows.source, rows.original, rows.sentences)


def _learn(family: Family, seed: int, task: tuple[Fold, bool]) -> tuple[bytes | str, Any, Any]:
    fold, final = task
    learner, features = learned.cross_fit(family, fold.training, seed)
    scored = family.apply(learner, fold.scored)

    def unchanged(copy: Any) -> bool:
        return np.allclose(family.apply(copy, fold.scored), scored, atol=1e-5)

    return saving.dumps(learner, unchanged) if final else b"", features, scored


def with_learned(
    folds: list[Fold], plan: SweepPlan, workers: Workers
) -> tuple[list[Fold], dict[str, bytes | str]]:
    """The folds with features in place of material, and the last fold's learners."""
    found = {}
    for name, family in plan.learned.items():
        material = partial(learned.material, name=name, family=family)
        tasks = [(fold.each_table(material), plan.saved and fold is folds[-1]) for fold in folds]
        scope = workers.memo.key([__name__, *family.modules()], [family], plan.seed)
        keys = [scope and digest(scope, fold.digest(), final) for fold, final in tasks]
        found[name] = workers.each(partial(_learn, family, plan.seed), tasks, keys, name)
    names = [name for family in plan.learned.values() for name in family.learned_features()]

    def completed(table: pd.DataFrame, number: int, side: int) -> pd.DataFrame:
        table = learned.features(table, [family[number][side] for family in found.values()])
        return table[[c for c in table if base_name(c, names) not in plan.leave_out]]

    ready = [
        Fold(replace(training, table=completed(training.table, n, 1)), completed(scored, n, 2))
        for n, (training, scored) in enumerate(folds)
    ]
    return ready, {name: family[-1][0] for name, family in found.items()}


def _unimportant(pruning: FoldPruning, training: Training) -> list[str]:
    originals = training.take(np.flatnonzero(training.original))
    found: dict[str, float] = {}
    for features in pruning.families:
        table = originals.table[features]
        found |= importance(table, shap_values(table, originals.y, pruning.settings))
    return [feature for feature, value in found.items() if value <= pruning.threshold]


def pruned(
    folds: list[Fold], pruning: FoldPruning, workers: Workers
) -> tuple[list[Fold], list[str]]:
    """The folds, each without the features that it finds no use for, and those of the last."""
    scope = workers.memo.key([__name__], [pruning], list(folds[0].scored))
    keys = [scope and digest(scope, fold.digest()) for fold in folds]
    tasks = [fold.training for fold in folds]
    found = workers.each(partial(_unimportant, pruning), tasks, keys, "pruning")
    if any(len(dropped) == folds[0].scored.shape[1] for dropped in found):
        raise UserError("Pruning leaves a fold no feature. Lower `prune_threshold`.")
    drops = (partial(pd.DataFrame.drop, columns=dropped) for dropped in found)
    return list(map(Fold.each_table, folds, drops)), found[-1]
