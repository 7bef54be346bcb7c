"""Refusing, before any slow work, a sweep that could not finish."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from paraphrase.errors import UserError, nearest
from paraphrase.learning.classifiers import CLASSIFIERS, Point, build, grid
from paraphrase.memo import Memo
from paraphrase.spec import Experiment, Spec

MIN_PAIRS_PER_CLASS = 4  # Inner folds need two of each class, from at least half of the pairs.


def _try_out(name: str, settings: Point, key: str) -> bool:
    """Fit on a few made-up rows: the libraries check their settings only then."""
    import numpy as np

    known = build(name, {}, seed=0).get_params().keys() | CLASSIFIERS[name].settings.keys()
    for setting in settings.keys() - known:
        raise UserError(f"{key}: unknown key '{setting}'. {nearest(setting, sorted(known))}")
    X, y = np.random.default_rng(0).normal(size=(40, 3)), np.arange(40) % 2
    for point in grid(name, settings):
        if type(point.get("n_estimators")) is int:
            point["n_estimators"] = min(point["n_estimators"], 2)
        try:
            with warnings.catch_warnings(action="ignore"):
                build(name, point, seed=0).fit(X, y)
        except Exception as error:  # Each library has its own class for a bad setting.
            raise UserError(f"{key}: {str(error).strip().splitlines()[0]}") from None
    return True


def _asked(
    shared: Mapping[str, Point], experiments: Iterable[Experiment]
) -> Iterator[tuple[str, Point, str]]:
    yield from ((name, settings, f"sweep.settings.{name}") for name, settings in shared.items())
    for experiment in experiments:
        for variant in experiment.variants:
            for name, settings in variant.spec.settings.items():
                yield name, settings, f"experiments.{experiment.id}.settings.{name}"


def vet_settings(
    shared: Mapping[str, Point], experiments: Iterable[Experiment], memo: Memo
) -> None:
    tried = []
    for name, settings, key in _asked(shared, experiments):
        if (name, settings) not in tried:
            tried.append((name, settings))
            code = [build.__module__, CLASSIFIERS[name].estimator]
            scope = memo.key(code, [], __name__, name, settings)
            memo.recall(scope, partial(_try_out, name, settings, key))


def vet_size(experiment: str, spec: Spec, class_counts: Mapping[str, int]) -> None:
    least = max(spec.folds, MIN_PAIRS_PER_CLASS)
    for label, count in class_counts.items():
        if count < least:
            raise UserError(
                f"Class '{label}' has {count} training pairs, and {spec.folds} folds need at "
                f"least {least} of each class. Add pairs, or lower `sweep.folds`."
            )
    rows = sum(class_counts.values()) * (1 + (spec.augment.copies if spec.augment else 0))
    advice = [
        f"{name} is limited to {limit:,}: list {CLASSIFIERS[name].instead} in its place."
        for name in spec.classifiers
        if (limit := CLASSIFIERS[name].max_rows) and rows > limit
    ]
    if advice:
        raise UserError(f"experiments.{experiment} has {rows:,} training rows. {' '.join(advice)}")
