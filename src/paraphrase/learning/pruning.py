"""The paper's pruning: features that an XGBoost model's Tree SHAP values never credit."""

import numpy as np
import pandas as pd

from paraphrase.learning.settings import PruneSettings
from paraphrase.resources.libraries import import_library


def shap_values(table: pd.DataFrame, y: np.ndarray, settings: PruneSettings) -> np.ndarray:
    """Tree SHAP values of one family's training rows: rows × features × classes."""
    import_library("xgboost")
    from xgboost import DMatrix, XGBClassifier

    model = XGBClassifier(
        n_estimators=settings.trees, max_depth=settings.depth, learning_rate=settings.rate, n_jobs=1
    )
    X = table.to_numpy(float)
    found = model.fit(X, y).get_booster().predict(DMatrix(X), pred_contribs=True)
    values = found[..., :-1].astype(float)  # The last is the base value.
    return values.transpose(0, 2, 1) if values.ndim == 3 else np.stack([-values, values], axis=2)


def importance(table: pd.DataFrame, values: np.ndarray) -> dict[str, float]:
    """Mean |SHAP| of each feature, over rows and classes."""
    return dict(zip(table.columns, abs(values).mean(axis=(0, 2)).tolist(), strict=True))
