"""Reproducible paraphrase-detection experiments."""

import os
import sys
from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# On macOS, scikit-learn, PyTorch and XGBoost each load their own OpenMP runtime, and these crash
# each other once they start threads (xgboost#11500, pytorch#191933). PyTorch reads both variables.
if sys.platform == "darwin":
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

# Loaded on first use: every pipeline stage imports this package, and most need none.
_EXPORTS = {
    "Detector": "paraphrase.detector.model",
    "compare_documents": "paraphrase.compare.comparison",
    "Family": "paraphrase.features.base",
    "PairFeatures": "paraphrase.features.transformer",
}


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_EXPORTS[name]), name)
