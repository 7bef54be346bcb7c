"""Refusing, before any slow work, a sweep that could not finish."""

import warnings
from collections.abc import Mapping

from pydantic import BaseModel

from paraphrase.errors import UserError, nearest
from paraphrase.learning.classifiers import CLASSIFIERS, Point, build, grid

MIN_PAIRS_PER_CLASS = 4  # Inner folds need two of each class, from at least half of the pairs.


class Demands(BaseModel):
    """What the experiments ask of the classifiers and the corpus."""

    folds: int
    settings: dict[str, dict[str, Point]]
    """Classifier settings, by the key that holds them."""

    classifiers: dict[str, list[str]]
    rows_per_pair: dict[str, int]
    """Both by experiment. Augmented copies are training rows too."""

    models: list[str]


def _try_out(name: str, settings: Point) -> None:
    """Fit on a few made-up rows: the libraries check their settings only then."""
    import numpy as np

    known = build(name, {}, seed=0).get_params().keys() | CLASSIFIERS[name].settings.keys()
    for key in settings:
        if key not in known:
            raise ValueError(f"unknown key '{key}'. {nearest(key, sorted(known))}")
    X, y = np.random.default_rng(0).normal(size=(40, 3)), np.arange(40) % 2
    for point in grid(name, settings):
        if type(point.get("n_estimators")) is int:
            point["n_estimators"] = min(point["n_estimators"], 2)
        with warnings.catch_warnings(action="ignore"):
            build(name, point, seed=0).fit(X, y)


def vet_settings(demands: Demands) -> None:
    for key, classifiers in demands.settings.items():
        for name, settings in classifiers.items():
            try:
                _try_out(name, settings)
            except Exception as error:  # Each library has its own class for a bad setting.
                reason = str(error).strip().partition("\n")[0]
                raise UserError(f"{key}.{name}: {reason}") from None


def vet_size(demands: Demands, class_counts: Mapping[str, int]) -> None:
    least = max(demands.folds, MIN_PAIRS_PER_CLASS)
    for label, count in class_counts.items():
        if count < least:
            raise UserError(
                f"Class '{label}' has {count} training pairs, and {demands.folds} folds need at "
                f"least {least} of each class. Add pairs, or lower `sweep.folds`."
            )
    for experiment, names in demands.classifiers.items():
        rows = sum(class_counts.values()) * demands.rows_per_pair[experiment]
        too_slow = [name for name in names if rows > (CLASSIFIERS[name].max_rows or rows)]
        if too_slow:
            advice = " ".join(
                f"{name} is limited to {CLASSIFIERS[name].max_rows:,}: "
                f"list {CLASSIFIERS[name].instead} in its place."
                for name in too_slow
            )
            raise UserError(f"experiments.{experiment} has {rows:,} training rows. {advice}")
