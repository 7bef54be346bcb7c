"""A linear probe on a frozen model's hidden states."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


class Probe:
    """Logistic regression on standardised states. Its feature is the log-odds of each class."""

    def __init__(self, name: str, c: float) -> None:
        self.name = name
        self.c = c

    def fit(self, material: pd.DataFrame, y: np.ndarray) -> Self:
        classifier = LogisticRegression(C=self.c, tol=1e-3, max_iter=500)
        self.model_ = make_pipeline(StandardScaler(), classifier)
        self.model_.fit(material.to_numpy(np.float32), y)
        return self

    def transform(self, material: pd.DataFrame) -> pd.DataFrame:
        scores = self.model_.decision_function(material.to_numpy(np.float32))
        names = [f"{self.name}_{n}" for n in self.model_.classes_]
        columns = [self.name] if scores.ndim == 1 else names
        return pd.DataFrame(scores, columns=columns, index=material.index)
