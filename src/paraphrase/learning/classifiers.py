"""The table of classifiers. Its order is the paper's, and breaks ties between voters."""

from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from paraphrase.resources.libraries import import_library

Point = dict[str, Any]


@dataclass(frozen=True)
class Classifier:
    estimator: str
    """The dotted path of a scikit-learn classifier."""

    settings: Point = field(default_factory=dict)
    """Where we depart from the library's defaults. A list is a grid to search."""

    calibrated: bool = False
    """Whether its probabilities come from Platt scaling on inner folds."""

    max_rows: int | None = None
    instead: str | None = None
    """The approximation to use past `max_rows`."""


CLASSIFIERS = {
    "xgboost": Classifier(
        "xgboost.XGBClassifier",
        {"n_estimators": 100, "max_depth": 3, "learning_rate": 0.1, "n_jobs": 1},
    ),
    "logistic_regression": Classifier(
        "sklearn.linear_model.LogisticRegression", {"max_iter": 1000}
    ),
    "gradient_boosting": Classifier(
        "sklearn.ensemble.GradientBoostingClassifier",
        max_rows=100_000,
        instead="histogram_boosting",
    ),
    "adaboost": Classifier("sklearn.ensemble.AdaBoostClassifier"),
    "random_forest": Classifier("sklearn.ensemble.RandomForestClassifier"),
    "knn": Classifier(
        "sklearn.neighbors.KNeighborsClassifier",
        {"n_neighbors": list(range(1, 26)), "algorithm": "brute"},
    ),
    "lightgbm": Classifier(
        "lightgbm.LGBMClassifier",
        {"deterministic": True, "force_row_wise": True, "n_jobs": 1, "verbose": -1},
    ),
    "svm": Classifier(
        "sklearn.svm.SVC",
        {"cache_size": 600},
        calibrated=True,
        max_rows=50_000,
        instead="nystroem_svm",
    ),
    "majority": Classifier("sklearn.dummy.DummyClassifier"),
    "naive_bayes": Classifier("sklearn.naive_bayes.GaussianNB"),
    "nystroem_svm": Classifier("paraphrase.learning.nystroem.NystroemSVC", calibrated=True),
    "histogram_boosting": Classifier(
        # Early stopping would hold out rows at random, apart from their augmented copies.
        "sklearn.ensemble.HistGradientBoostingClassifier",
        {"early_stopping": False},
    ),
}
PAPER_CLASSIFIERS = list(CLASSIFIERS)[:9]


def _axes(name: str, settings: Point) -> dict[str, list[Any]]:
    merged = {**CLASSIFIERS[name].settings, **settings}
    return {key: value if isinstance(value, list) else [value] for key, value in merged.items()}


def grid(name: str, settings: Point) -> list[Point]:
    """Every combination of the settings that are lists, each with the settings that are not."""
    axes = _axes(name, settings)
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def searched(name: str, settings: Point, point: Point) -> Point:
    """The part of a grid point that was searched for."""
    merged = {**CLASSIFIERS[name].settings, **settings}
    return {key: point[key] for key, value in merged.items() if isinstance(value, list)}


def one_search(name: str, settings: Point) -> bool:
    """Whether one search for the nearest neighbours serves the whole grid."""
    others = [axis for key, axis in _axes(name, settings).items() if key != "n_neighbors"]
    uniform = settings.get("weights", "uniform") == "uniform"
    return name == "knn" and uniform and all(len(axis) == 1 for axis in others)


def count_fits(name: str, settings: Point) -> int:
    """In one fold."""
    return 1 if one_search(name, settings) else prod(map(len, _axes(name, settings).values()))


def build(name: str, point: Point, seed: int) -> Any:
    module, _, attribute = CLASSIFIERS[name].estimator.rpartition(".")
    estimator = getattr(import_library(module), attribute)()
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=seed)
    return estimator.set_params(**point)
