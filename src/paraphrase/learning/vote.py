"""Choosing an experiment's voters, and combining their probabilities."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import BaseModel

from paraphrase.errors import UserError
from paraphrase.learning.criterion import Criterion, decide
from paraphrase.learning.folds import INNER_FOLDS
from paraphrase.learning.settings import DEFAULT_VOTERS, Voting

TIE_BREAK = 1e-3  # The weight of the mean probability in a hard vote: it can only settle a tie.
BY_ACCURACY = Criterion()


def _log_probabilities(members: Sequence[np.ndarray]) -> np.ndarray:
    return np.log(np.hstack(members).clip(1e-3))


class Vote(BaseModel):
    members: list[str]
    voting: Voting = "soft"
    weights: list[list[float]] = []
    intercepts: list[float] = []
    """For stacking: a logistic regression on the members' log probabilities, a row per class."""

    threshold: float | None = None
    """The probability from which a pair is a paraphrase. By default the likeliest class wins."""

    def combine(self, probabilities: Mapping[str, np.ndarray]) -> np.ndarray:
        members = [probabilities[name] for name in self.members]
        mean = np.mean(members, axis=0)
        if self.voting == "soft":
            return mean
        if self.voting == "hard":
            shares = np.mean([np.eye(p.shape[1])[p.argmax(axis=1)] for p in members], axis=0)
            return (1 - TIE_BREAK) * shares + TIE_BREAK * mean
        scores = _log_probabilities(members) @ np.transpose(self.weights) + self.intercepts
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


def _stack(members: list[str], held_out: Mapping[str, np.ndarray], y: np.ndarray) -> Vote:
    from sklearn.linear_model import LogisticRegression

    stacker: Any = LogisticRegression(max_iter=1000)
    stacker.fit(_log_probabilities([held_out[name] for name in members]), y)
    weights, intercepts = stacker.coef_.tolist(), stacker.intercept_.tolist()
    if len(weights) == 1:  # With two classes, scikit-learn leaves out the first one's zeros.
        weights, intercepts = [[0.0] * len(weights[0]), *weights], [0.0, *intercepts]
    return Vote(members=members, voting="stacking", weights=weights, intercepts=intercepts)


def _parts(y: np.ndarray, folds: np.ndarray) -> list[np.ndarray]:
    """What is fitted to held-out pairs is judged a fold at a time. A lone fold is dealt out."""
    if folds.max() == 0:
        folds = np.argsort(np.argsort(y, kind="stable")) % INNER_FOLDS
    return [folds == fold for fold in np.unique(folds)]


def form_vote(
    held_out: Mapping[str, np.ndarray],
    y: np.ndarray,
    folds: np.ndarray,
    voters: int | list[str] = DEFAULT_VOTERS,
    voting: Voting = "soft",
    criterion: Criterion = BY_ACCURACY,
) -> tuple[Vote, np.ndarray]:
    """The vote, and its own out-of-fold probabilities. Ties keep the order of `held_out`."""
    ranked = sorted(held_out, key=lambda name: -criterion.mean(held_out[name], y, folds))
    members = voters if isinstance(voters, list) else ranked[:voters]
    if voting != "stacking":
        vote = Vote(members=members, voting=voting)
        return vote, vote.combine(held_out)
    stacked = np.empty_like(held_out[members[0]])
    if np.bincount(y, minlength=stacked.shape[1]).min() < 2:
        raise UserError("`voting: stacking` needs at least 2 validation pairs of each class.")
    for held in _parts(y, folds):
        partial = _stack(members, {name: held_out[name][~held] for name in members}, y[~held])
        stacked[held] = partial.combine({name: held_out[name][held] for name in members})
    return _stack(members, held_out, y), stacked


def tune_threshold(
    held_out: np.ndarray, y: np.ndarray, folds: np.ndarray, criterion: Criterion
) -> tuple[float, np.ndarray]:
    """The best threshold, and each held-out pair's class under that of the other folds."""
    scored, answers = ~np.isnan(held_out[:, 0]), np.zeros_like(y)
    for held in _parts(y, folds):
        threshold = criterion.best_threshold(held_out[scored & ~held], y[scored & ~held])
        answers[held] = decide(held_out[held], criterion.positive, threshold)
    return criterion.best_threshold(held_out[scored], y[scored]), answers
