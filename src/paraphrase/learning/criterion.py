"""The score by which grid points, voters, epochs and thresholds are chosen."""

from typing import NamedTuple

import numpy as np

from paraphrase.learning import statistics

THRESHOLDS = sorted(np.arange(1, 100) / 100, key=lambda threshold: round(abs(threshold - 0.5), 2))
"""Those that tuning tries. Of equally good ones, it takes the first."""


def decide(probabilities: np.ndarray, positive: int, threshold: float | None) -> np.ndarray:
    """Class numbers: paraphrase from the threshold up, and else the likeliest of the others."""
    if threshold is None:
        return probabilities.argmax(axis=1)
    odds = probabilities.copy()
    odds[:, positive] = np.where(odds[:, positive] >= threshold, np.inf, -np.inf)
    return odds.argmax(axis=1)


class Criterion(NamedTuple):
    metric: str = "accuracy"
    positive: int = 1

    def of(self, chances: np.ndarray, y: np.ndarray, answers: np.ndarray | None = None) -> float:
        """From class probabilities. The answers are by default the likeliest classes."""
        if self.metric == "roc_auc":
            ranked = y == self.positive, chances[:, self.positive], np.ones((1, len(y)))
            return float(np.nan_to_num(statistics.roc_auc(*ranked)[0], nan=0.5))
        answers = chances.argmax(axis=1) if answers is None else answers
        counts = statistics.Tally(y, answers[None], chances.shape[1]).count()
        return float(statistics.scores(counts, self.positive)[self.metric][0, 0])

    def by_fold(
        self,
        chances: np.ndarray,
        y: np.ndarray,
        folds: np.ndarray,
        answers: np.ndarray | None = None,
    ) -> np.ndarray:
        """Among the pairs that were held out, which the others' NaN tells."""
        scored = ~np.isnan(chances[:, 0])
        answers = chances.argmax(axis=1) if answers is None else answers
        held = (scored & (folds == fold) for fold in np.unique(folds[scored]))
        return np.array([self.of(chances[rows], y[rows], answers[rows]) for rows in held])

    def mean(self, chances: np.ndarray, y: np.ndarray, folds: np.ndarray) -> float:
        """Over folds, and rounded so that equal scores tie whatever the order of summing."""
        return round(float(self.by_fold(chances, y, folds).mean()), 9)

    def best_threshold(self, chances: np.ndarray, y: np.ndarray) -> float:
        """No threshold moves ROC AUC, so for that it is the one of the best balanced accuracy."""
        judge = self._replace(metric="balanced_accuracy") if self.metric == "roc_auc" else self
        scores = [judge.of(chances, y, decide(chances, self.positive, t)) for t in THRESHOLDS]
        return float(THRESHOLDS[np.argmax(np.round(scores, 9))])
