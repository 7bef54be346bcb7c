"""The paper's pruning: features that an XGBoost model's Tree SHAP values never credit."""

from typing import TYPE_CHECKING

from pydantic import Field

from paraphrase.settings import Settings

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd


class PruneSettings(Settings):
    trees: int = Field(default=100, ge=1)
    depth: int = Field(default=3, ge=1)
    rate: float = Field(default=0.1, gt=0, le=1)


def shap_values(table: "pd.DataFrame", y: "np.ndarray", settings: PruneSettings) -> "np.ndarray":
    """Tree SHAP values of one family's training rows: rows × features × classes."""
    import numpy as np
    from shap import TreeExplainer
    from xgboost import XGBClassifier

    model = XGBClassifier(
        n_estimators=settings.trees, max_depth=settings.depth, learning_rate=settings.rate, n_jobs=1
    )
    X = table.to_numpy(float)
    values = TreeExplainer(model.fit(X, y)).shap_values(X).astype(float)
    return values if values.ndim == 3 else np.stack([-values, values], axis=2)


def importance(table: "pd.DataFrame", values: "np.ndarray") -> dict[str, float]:
    """Mean |SHAP| of each feature, over rows and classes."""
    return dict(zip(table.columns, abs(values).mean(axis=(0, 2)).tolist(), strict=True))
