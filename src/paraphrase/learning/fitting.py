"""Fitting one classifier on standardised features."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils import get_tags
from threadpoolctl import threadpool_limits

from paraphrase.errors import UserError
from paraphrase.learning.classifiers import Point, build, classifier
from paraphrase.learning.folds import Training
from paraphrase.usercode import Code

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


def fit(
    name: str,
    point: Point,
    training: Training,
    seed: int,
    *,
    kept: bool = True,
    code: Code | None = None,
) -> Pipeline:
    """A model that is not `kept` is only used to score a fold."""
    estimator = build(name, point, seed, code)
    if name == "svm" and not kept and estimator.kernel == "rbf" and len(training.y) <= GRAM_ROWS:
        estimator.set_params(kernel=partial(_rbf, estimator.gamma), cache_size=10)
    unsigned = get_tags(estimator).input_tags.positive_only
    margins = hasattr(estimator, "decision_function") and not hasattr(estimator, "predict_proba")
    calibrated = classifier(name).calibrated or margins
    if calibrated:
        estimator = CalibratedClassifierCV(
            estimator, cv=training.inner_splits(seed), ensemble=False
        )
    model = make_pipeline(MinMaxScaler(clip=True) if unsigned else StandardScaler(), estimator)
    model.fit(matrix(training.table), training.y)
    if calibrated:
        estimator.cv = None  # The row numbers would only bloat a saved detector.
    return model


def matrix(table: pd.DataFrame) -> np.ndarray:
    """In one memory order, on which the last bits of a sum depend."""
    return np.ascontiguousarray(table.to_numpy(float))


def predict_proba(model: Any, X: np.ndarray, n_classes: int) -> np.ndarray:
    """A classifier that gives only answers is taken to be sure of them."""
    X, estimator = model[0].transform(X), model[-1]
    if not hasattr(estimator, "predict_proba"):
        return np.eye(n_classes)[np.asarray(estimator.predict(X), int).ravel()]
    # Which of several equally near neighbours count depends on the number of threads.
    with threadpool_limits(1) if hasattr(estimator, "kneighbors") else nullcontext():
        found = np.asarray(estimator.predict_proba(X), float)
    if not np.isfinite(found).all():
        raise UserError(
            f"{type(estimator).__name__} gave no probabilities, as happens when every feature is "
            "constant. Give the experiment other features, or leave this classifier out."
        )
    if found.shape != (len(X), n_classes) or not np.allclose(found.sum(1), 1, atol=1e-3):
        raise UserError(
            f"{type(estimator).__name__}.predict_proba must give a row for each pair, with "
            f"{n_classes} probabilities that sum to 1."
        )
    return found


def every_k(points: list[Point], training: Training, X: np.ndarray) -> Iterator[np.ndarray]:
    """k nearest neighbours for each k, from one search for the largest."""
    largest = max(points, key=lambda point: point["n_neighbors"])
    model = fit("knn", largest, training, seed=0)
    neighbours = model[-1].kneighbors(model[0].transform(X), return_distance=False)
    counts = np.eye(training.y.max() + 1)[training.y[neighbours]].cumsum(axis=1)
    for point in points:
        yield counts[:, point["n_neighbors"] - 1] / point["n_neighbors"]
