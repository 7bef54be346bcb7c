"""Fitting one classifier on standardised features."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from paraphrase.errors import UserError
from paraphrase.learning.classifiers import CLASSIFIERS, Point, build
from paraphrase.learning.folds import Training


def fit(name: str, point: Point, training: Training, seed: int) -> Pipeline:
    estimator = build(name, point, seed)
    calibrated = CLASSIFIERS[name].calibrated
    if calibrated:
        estimator = CalibratedClassifierCV(
            estimator, cv=training.inner_splits(seed), ensemble=False
        )
    model = make_pipeline(StandardScaler(), estimator)
    model.fit(training.table.to_numpy(float), training.y)
    if calibrated:
        estimator.cv = None  # The row numbers would only bloat a saved detector.
    return model


def predict_proba(model: Any, X: np.ndarray) -> np.ndarray:
    found = model.predict_proba(X).astype(float)
    if not np.isfinite(found).all():
        raise UserError(
            f"{type(model[-1]).__name__} gave no probabilities, as happens when every feature is "
            "constant. Give the experiment other features, or leave this classifier out."
        )
    return found


def _every_k(points: list[Point], training: Training, X: np.ndarray) -> Iterator[np.ndarray]:
    """k nearest neighbours for each k, from one search for the largest."""
    largest = max(points, key=lambda point: point["n_neighbors"])
    model = fit("knn", largest, training, seed=0)
    neighbours = model[-1].kneighbors(model[0].transform(X), return_distance=False)
    counts = np.eye(training.y.max() + 1)[training.y[neighbours]].cumsum(axis=1)
    for point in points:
        yield counts[:, point["n_neighbors"] - 1] / point["n_neighbors"]


def predict_grid(
    name: str, points: list[Point], training: Training, X: np.ndarray, seed: int
) -> np.ndarray:
    """Class probabilities of `X` at each grid point: points × rows × classes."""
    rest = [{**point, "n_neighbors": 0} for point in points]
    only_k_varies = all(point == rest[0] for point in rest)
    if name == "knn" and only_k_varies and rest[0].get("weights", "uniform") == "uniform":
        return np.stack(list(_every_k(points, training, X)))
    return np.stack([predict_proba(fit(name, point, training, seed), X) for point in points])
