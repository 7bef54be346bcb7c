"""Choosing an experiment's voters, and combining their probabilities."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from pydantic import BaseModel

from paraphrase.learning.outcome import cv_accuracy
from paraphrase.learning.settings import DEFAULT_VOTERS, Voting

TIE_BREAK = 1e-3  # The weight of the mean probability in a hard vote: it can only settle a tie.


def _log_probabilities(members: Sequence[np.ndarray]) -> np.ndarray:
    return np.log(np.hstack(members).clip(1e-3))


class Vote(BaseModel):
    members: list[str]
    voting: Voting = "soft"
    weights: list[list[float]] = []
    intercepts: list[float] = []
    """For stacking: a logistic regression on the members' log probabilities, a row per class."""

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


def form_vote(
    held_out: Mapping[str, np.ndarray],
    y: np.ndarray,
    folds: np.ndarray,
    voters: int | list[str] = DEFAULT_VOTERS,
    voting: Voting = "soft",
) -> tuple[Vote, np.ndarray]:
    """The vote, and its own out-of-fold probabilities. Ties keep the order of `held_out`."""
    ranked = sorted(held_out, key=lambda name: -cv_accuracy(held_out[name], y, folds))
    members = voters if isinstance(voters, list) else ranked[:voters]
    if voting != "stacking":
        vote = Vote(members=members, voting=voting)
        return vote, vote.combine(held_out)
    stacked = np.empty_like(held_out[members[0]])
    for fold in np.unique(folds):
        held = folds == fold
        partial = _stack(members, {name: held_out[name][~held] for name in members}, y[~held])
        stacked[held] = partial.combine({name: held_out[name][held] for name in members})
    return _stack(members, held_out, y), stacked
