"""Scores, bootstrap resamples and paired tests.

A resample is a row of `weights`: how often each test pair was drawn. Every score takes such rows,
so one matrix product scores all models on all resamples, and the models stay paired.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from paraphrase.arithmetic import ratios

_BLOCK = 1_000_000  # Weights held at once.


class Counts(NamedTuple):
    """Numbers of pairs, each of shape (resamples, models, classes)."""

    hits: np.ndarray
    predicted: np.ndarray
    actual: np.ndarray


def resample(n: int, resamples: int, seed: int) -> Iterator[np.ndarray]:
    """Blocks of rows of weights, `resamples` rows in all, each drawing n pairs with replacement."""
    generator = np.random.default_rng(seed)
    step = max(1, _BLOCK // n)
    for start in range(0, resamples, step):
        draws = generator.integers(n, size=(min(step, resamples - start), n))
        yield np.array([np.bincount(row, minlength=n) for row in draws], dtype=np.float32)


class Tally:
    """Counts answers, given as class numbers. `predicted` has a row per model."""

    def __init__(self, labels: np.ndarray, predicted: np.ndarray, n_classes: int) -> None:
        one_hot = np.eye(n_classes, dtype=np.float32)
        actual, answers = one_hot[labels][:, None, :], one_hot[predicted.T]
        self._marks = [np.ascontiguousarray(marks) for marks in (answers * actual, answers, actual)]

    def count(self, weights: np.ndarray | None = None) -> Counts:
        """By default, each pair counts once."""
        if weights is None:
            weights = np.ones((1, len(self._marks[0])), dtype=np.float32)
        # Sums of whole numbers are exact in float32, in any order, so threads cannot change them.
        hits, predicted, actual = (
            np.tensordot(weights, marks, axes=1).astype(float) for marks in self._marks
        )
        return Counts(hits, predicted, np.broadcast_to(actual, hits.shape))


def class_scores(counts: Counts) -> dict[str, np.ndarray]:
    """Precision, recall and F1 of each class, in percent; 0 where the denominator is."""
    hits, predicted, actual = counts
    return {
        "precision": 100 * ratios(hits, predicted),
        "recall": 100 * ratios(hits, actual),
        "f1": 100 * ratios(2 * hits, predicted + actual),
    }


def scores(counts: Counts, positive: int) -> dict[str, np.ndarray]:
    """Each of shape (resamples, models), and in percent but for MCC."""
    hits, predicted, actual = counts
    n, right, by_class = actual.sum(-1), hits.sum(-1), class_scores(counts)
    # Gorodkin's (2004) form of Matthews's coefficient, for any number of classes.
    covariance = right * n - (predicted * actual).sum(-1)
    variances = (n**2 - (predicted**2).sum(-1)) * (n**2 - (actual**2).sum(-1))
    return {
        "accuracy": 100 * ratios(right, n),
        **{name: values[..., positive] for name, values in by_class.items()},
        # As in scikit-learn, over the classes that occur as a label or as an answer.
        "macro_f1": ratios(by_class["f1"].sum(-1), (predicted + actual > 0).sum(-1)),
        "balanced_accuracy": ratios(by_class["recall"].sum(-1), (actual > 0).sum(-1)),
        "mcc": ratios(covariance, np.sqrt(variances)),
    }


def roc_auc(truth: np.ndarray, probability: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The chance that a paraphrase outranks another pair, a tie as half; NaN for one class."""
    others = np.flatnonzero(~truth)[np.argsort(probability[~truth], kind="stable")]
    below = np.zeros((len(weights), len(others) + 1), dtype=weights.dtype)
    np.cumsum(weights.take(others, axis=1), axis=1, out=below[:, 1:])
    beaten = below.take(np.searchsorted(probability[others], probability[truth], "left"), axis=1)
    beaten += below.take(np.searchsorted(probability[others], probability[truth], "right"), axis=1)
    drawn = weights.compress(truth, axis=1)
    wins = np.einsum("ij,ij->i", drawn, beaten, dtype=float) / 2
    contests = drawn.sum(1, dtype=float) * below[:, -1]
    return np.where(contests > 0, ratios(wins, contests), np.nan)


def brier(truth: np.ndarray, probability: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The mean squared error of the probability."""
    return np.einsum("ij,j->i", weights, (probability - truth) ** 2) / weights.sum(1)


def percentile_interval(draws: np.ndarray, alpha: float) -> tuple[float, float]:
    """Efron's percentile interval, over the resamples in which the score is defined."""
    draws = draws[~np.isnan(draws)]
    low, high = np.quantile(draws, [alpha / 2, 1 - alpha / 2]) if len(draws) else (np.nan, np.nan)
    return float(low), float(high)


def mcnemar(first_right: np.ndarray, second_right: np.ndarray) -> float:
    """The two-sided p-value of McNemar's exact test, from which pairs each model got right."""
    from scipy.special import bdtr

    wins, losses = int((first_right > second_right).sum()), int((first_right < second_right).sum())
    return min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def bootstrap_p(differences: np.ndarray) -> float:
    """The two-sided p-value that inverts the percentile interval of paired differences.

    Adding one keeps it above zero, as finitely many resamples cannot show more.
    """
    tail = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return min(1.0, 2 * (tail + 1) / (len(differences) + 1))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment of one family of tests, in the order given."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1).tolist()
