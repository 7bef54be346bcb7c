"""The table of classifiers. Its order is the paper's, and breaks ties between voters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from inspect import signature
from itertools import product
from math import prod
from typing import Any

from paraphrase.errors import UserError, nearest
from paraphrase.resources.libraries import import_library
from paraphrase.usercode import Code, find_module, read_code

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


def classifier(name: str) -> Classifier:
    """One of the table's, or any other by its dotted name."""
    return CLASSIFIERS.get(name) or Classifier(name)


def own_code(names: Iterable[str]) -> dict[str, Code]:
    """That of the classifiers whose modules lie in the pipeline's folder."""
    modules = {name: name.rpartition(".")[0] for name in names if name not in CLASSIFIERS}
    return {n: read_code(file, m) for n, m in modules.items() if (file := find_module(m))}


def modules_of(names: Iterable[str], code: Mapping[str, Code]) -> list[str]:
    """The libraries that compute these classifiers' values."""
    each = (code[n].libraries if n in code else [classifier(n).estimator] for n in names)
    return [module for modules in each for module in modules]


def _axes(name: str, settings: Point) -> dict[str, list[Any]]:
    merged = {**classifier(name).settings, **settings}
    return {key: value if isinstance(value, list) else [value] for key, value in merged.items()}


def grid(name: str, settings: Point) -> list[Point]:
    """Every combination of the settings that are lists, each with the settings that are not."""
    axes = _axes(name, settings)
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def searched(name: str, settings: Point, point: Point) -> Point:
    """The part of a grid point that was searched for."""
    merged = {**classifier(name).settings, **settings}
    return {key: point[key] for key, value in merged.items() if isinstance(value, list)}


def one_search(name: str, settings: Point) -> bool:
    """Whether one search for the nearest neighbours serves the whole grid."""
    others = [axis for key, axis in _axes(name, settings).items() if key != "n_neighbors"]
    uniform = settings.get("weights", "uniform") == "uniform"
    return name == "knn" and uniform and all(len(axis) == 1 for axis in others)


def count_fits(name: str, settings: Point) -> int:
    """In one fold."""
    return 1 if one_search(name, settings) else prod(map(len, _axes(name, settings).values()))


def _class(name: str, code: Code | None) -> Any:
    module, _, attribute = classifier(name).estimator.rpartition(".")
    if code:
        return code.get(attribute)
    try:
        library = import_library(module)
    except ImportError as error:
        raise UserError(
            f"{error}. Install it, or put {module.replace('.', '/')}.py in the pipeline's folder."
        ) from None
    if not hasattr(library, attribute):
        classes = [other for other in dir(library) if other[0].isupper()]
        raise UserError(f"{module} has no {attribute}. {nearest(attribute, classes)}")
    return getattr(library, attribute)


def construct(name: str, point: Point, code: Code | None) -> Any:
    """With only the settings that have no default. `code` is for one of the user's own."""
    kind = _class(name, code)
    if not (isinstance(kind, type) and hasattr(kind, "__sklearn_tags__")):
        raise UserError("this is no classifier. One of your own extends BaseEstimator.")
    needed = (p.name for p in signature(kind).parameters.values() if p.default is p.empty)
    return kind(**{key: point[key] for key in needed if key in point})


def build(name: str, point: Point, seed: int, code: Code | None = None) -> Any:
    """Seeded, unless the point sets the seed."""
    estimator = construct(name, point, code)
    keys = [*estimator.get_params(), *signature(type(estimator)).parameters]
    seeded = [key for key in keys if key.rpartition("__")[2] == "random_state"]
    estimator.set_params(**dict.fromkeys(seeded or {"seed"} & {*keys}, seed) | point)
    return estimator
