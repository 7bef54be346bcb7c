"""An RBF support vector machine whose cost grows linearly with the corpus."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.kernel_approximation import Nystroem
from sklearn.svm import LinearSVC


class NystroemSVC(ClassifierMixin, BaseEstimator):
    """A linear SVM on a Nystroem approximation of the RBF kernel."""

    def __init__(
        self,
        C: float = 1.0,
        gamma: float | None = None,
        n_components: int = 200,
        random_state: int | None = None,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.n_components = n_components
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.kernel_ = Nystroem(
            gamma=self.gamma,
            n_components=min(self.n_components, len(X)),
            random_state=self.random_state,
        )
        self.svm_ = LinearSVC(C=self.C, dual=False).fit(self.kernel_.fit_transform(X), y)
        self.classes_ = self.svm_.classes_
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return self.svm_.decision_function(self.kernel_.transform(X))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.svm_.predict(self.kernel_.transform(X))
