"""Fitting one classifier on standardised features."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from paraphrase.errors import UserError
from paraphrase.learning.classifiers import CLASSIFIERS, Point, build
from paraphrase.learning.folds import Training

GRAM_ROWS = 12_000  # Their kernel matrix takes about a gigabyte.
BLOCK = 64  # Rows of it that stay in the processor's cache.


def _rbf(gamma: float | str, X: np.ndarray, training: np.ndarray) -> np.ndarray:
    """The kernel from matrix products, in the float32 in which libsvm keeps it too."""
    if isinstance(gamma, str):
        variance = training.var() if gamma == "scale" else 1
        gamma = 1 / (training.shape[1] * variance) if variance else 1.0
    left = gamma * np.c_[2 * X, -(X**2).sum(1), -np.ones(len(X))]
    right = np.vstack([training.T, np.ones(len(training)), (training**2).sum(1)])
    kernel = np.empty((len(X), len(training)))
    for start in range(0, len(X), BLOCK):
        rows = slice(start, start + BLOCK)
        np.exp(left[rows] @ right, out=kernel[rows], dtype=np.float32, casting="same_kind")
    return kernel


def fit(name: str, point: Point, training: Training, seed: int, *, kept: bool = True) -> Pipeline:
    """A model that is not `kept` is only used to score a fold."""
    estimator = build(name, point, seed)
    if name == "svm" and not kept and estimator.kernel == "rbf" and len(training.y) <= GRAM_ROWS:
        estimator.set_params(kernel=partial(_rbf, estimator.gamma), cache_size=10)
    calibrated = CLASSIFIERS[name].calibrated
    if calibrated:
        estimator = CalibratedClassifierCV(
            estimator, cv=training.inner_splits(seed), ensemble=False
        )
    model = make_pipeline(StandardScaler(), estimator)
    model.fit(matrix(training.table), training.y)
    if calibrated:
        estimator.cv = None  # The row numbers would only bloat a saved detector.
    return model


def matrix(table: pd.DataFrame) -> np.ndarray:
    """In one memory order, on which the last bits of a sum depend."""
    return np.ascontiguousarray(table.to_numpy(float))


def predict_proba(model: Any, X: np.ndarray) -> np.ndarray:
    # Which of several equally near neighbours count depends on the number of threads.
    with threadpool_limits(1) if hasattr(model[-1], "kneighbors") else nullcontext():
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


def predict_fold(
    name: str, points: list[Point], training: Training, X: np.ndarray, seed: int
) -> np.ndarray:
    """Class probabilities of `X`: points × rows × classes. Several points differ only in k."""
    if len(points) > 1:
        return np.stack(list(_every_k(points, training, X)))
    return predict_proba(fit(name, points[0], training, seed, kept=False), X)[None]
