"""What takes long to compute or to import, as functions of arrays that the memo can stand for."""

import warnings
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from paraphrase.learning import statistics

_ROC_POINTS = 101
_BINS = 10

Draws = dict[str, np.ndarray]
"""By metric. Item 0 is the score, and the rest are its resamples."""


class Answers(NamedTuple):
    """One model's, as class numbers. Only with a `probability` does it get every score."""

    labels: np.ndarray
    n_classes: int
    positive: int
    predicted: np.ndarray
    probability: np.ndarray | None


def bootstrap(resamples: int, seed: int, batch: list[Answers]) -> list[Draws]:
    """The resamples follow from the seed and the number of pairs, whatever else is in the batch."""
    groups = groupby(batch, lambda a: (a.labels.tobytes(), a.n_classes, a.positive))
    return [draws for _, group in groups for draws in _draws(resamples, seed, list(group))]


def _draws(resamples: int, seed: int, group: list[Answers]) -> list[Draws]:
    labels, n_classes, positive = group[0][:3]
    tally = statistics.Tally(labels, np.array([answers.predicted for answers in group]), n_classes)
    blocks: list[list[Draws]] = [[] for _ in group]
    whole = np.ones((1, len(labels)), dtype=np.float32)
    for weights in chain([whole], statistics.resample(len(labels), resamples, seed)):
        scores = statistics.scores(tally.count(weights), positive)
        for n, answers in enumerate(group):
            own = {metric: values[:, n] for metric, values in scores.items()}
            if answers.probability is None:
                del own["macro_f1"], own["balanced_accuracy"], own["mcc"]
            else:
                ranked = labels == positive, answers.probability, weights
                own |= {"roc_auc": statistics.roc_auc(*ranked), "brier": statistics.brier(*ranked)}
                if np.isnan(answers.probability[0]):  # Another system gave only its answers.
                    own["roc_auc"] = own["brier"]
            blocks[n].append(own)
    return [{m: np.concatenate([block[m] for block in own]) for m in own[0]} for own in blocks]


def binomial_interval(right: int, n: int, alpha: float) -> tuple[float, float]:
    """Wilson's, in percent."""
    from scipy.stats import binomtest

    low, high = binomtest(right, n).proportion_ci(1 - alpha, "wilson")
    return 100 * float(low), 100 * float(high)


def curves(truth: np.ndarray, probability: np.ndarray) -> dict[str, tuple[np.ndarray, ...]]:
    """False and true positive rates; mean probability, share of paraphrases and size of bins."""
    from sklearn.calibration import calibration_curve
    from sklearn.metrics import roc_curve

    with warnings.catch_warnings(action="ignore"):  # With one class, a rate is undefined.
        x, y = np.nan_to_num(roc_curve(truth, probability, drop_intermediate=False)[:2])
    # x + y is the distance along the staircase, so the points kept are evenly spread.
    kept = np.unique(np.searchsorted(x + y, np.linspace(0, x[-1] + y[-1], _ROC_POINTS)))
    observed, stated = calibration_curve(truth, probability.clip(0, 1), n_bins=_BINS)
    sizes = np.bincount(np.searchsorted(np.linspace(0, 1, _BINS + 1)[1:-1], probability))
    return {"roc": (x[kept], y[kept]), "calibration": (stated, observed, sizes[sizes > 0])}
