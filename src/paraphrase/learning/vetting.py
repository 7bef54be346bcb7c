"""Refusing, before any slow work, a sweep that could not finish."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from inspect import signature

from paraphrase.corpus.info import CorpusInfo
from paraphrase.errors import UserError, nearest
from paraphrase.learning.classifiers import (
    CLASSIFIERS,
    Point,
    build,
    classifier,
    construct,
    grid,
    modules_of,
)
from paraphrase.memo import Memo
from paraphrase.spec import Experiment, Spec
from paraphrase.usercode import Code

MIN_PAIRS_PER_CLASS = 4  # Inner folds need two of each class, from at least half of the pairs.


def _try_out(name: str, settings: Point, code: Code | None) -> bool:
    """Fit on a few made-up rows: the libraries check their settings only then."""
    import numpy as np
    from sklearn.base import is_classifier

    points = grid(name, settings)
    estimator = construct(name, points[0], code)
    if not is_classifier(estimator):
        raise UserError("this is no classifier. One of your own extends ClassifierMixin.")
    known = {*estimator.get_params(), *signature(type(estimator)).parameters} - {"kwargs"}
    for setting in settings.keys() - known - classifier(name).settings.keys():
        raise UserError(f"unknown key '{setting}'. {nearest(setting, sorted(known))}")
    X, y = np.random.default_rng(0).random((40, 3)), np.arange(40) % 2
    for point in points if not code else ():
        if type(point.get("n_estimators")) is int:
            point["n_estimators"] = min(point["n_estimators"], 2)
        try:
            with warnings.catch_warnings(action="ignore"):
                build(name, point, seed=0).fit(X, y)
        except Exception as error:  # Each library has its own class for a bad setting.
            # A classifier that we don't know may just need more rows or features.
            if name in CLASSIFIERS or type(error).__name__ == "InvalidParameterError":
                raise UserError(str(error).strip().splitlines()[0]) from None
    return True


def _asked(
    shared: Mapping[str, Point], experiments: Iterable[Experiment]
) -> Iterator[tuple[str, Point, Code | None, str]]:
    """Each classifier that has settings, or that goes by its dotted name."""
    yield from ((n, s, None, f"sweep.settings.{n}") for n, s in shared.items() if n in CLASSIFIERS)
    for experiment in experiments:
        for spec in (variant.spec for variant in experiment.variants):
            for name in spec.classifiers:
                if (settings := spec.settings.get(name, {})) or name not in CLASSIFIERS:
                    key = f"{'settings' if settings else 'classifiers'}.{name}"
                    yield name, settings, spec.code.get(name), f"experiments.{experiment.id}.{key}"


def vet_settings(
    shared: Mapping[str, Point], experiments: Iterable[Experiment], memo: Memo
) -> None:
    tried = []
    for name, settings, code, key in _asked(shared, experiments):
        if (name, settings) not in tried:
            tried.append((name, settings))
            modules = [build.__module__, *modules_of([name], {name: code} if code else {})]
            scope = memo.key(modules, filter(None, [code]), __name__, name, settings)
            try:
                memo.recall(scope, partial(_try_out, name, settings, code))
            except Exception as error:
                raise UserError(f"{key}: {code.blame(error) if code else error}") from None


def vet_size(experiment: str, spec: Spec, corpus: CorpusInfo) -> None:
    class_counts, least = corpus.train_counts, max(spec.held_out_folds, MIN_PAIRS_PER_CLASS)
    needing = f"{spec.folds} folds need" if least == spec.held_out_folds else "training needs"
    advice = ", or lower `sweep.folds`" * (least > MIN_PAIRS_PER_CLASS)
    advice += ", or raise `corpus.train_share`" * (spec.corpus.train_share < 1)
    for label, count in class_counts.items():
        if count < least:
            raise UserError(
                f"Class '{label}' has {count} training pairs, and {needing} at least {least} of "
                f"each class. Add pairs{advice}."
            )
    rows = sum(class_counts.values()) * (1 + (spec.augment.copies if spec.augment else 0))
    limits = [
        f"{name} is limited to {limit:,}: list {CLASSIFIERS[name].instead} in its place."
        for name in spec.classifiers
        if (limit := classifier(name).max_rows) and rows > limit
    ]
    if limits:
        raise UserError(f"experiments.{experiment} has {rows:,} training rows. {' '.join(limits)}")
