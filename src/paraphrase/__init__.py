"""Reproducible paraphrase-detection experiments."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Loaded on first use: every pipeline stage imports this package, and most need neither.
_EXPORTS = {
    "Detector": "paraphrase.detector.model",
    "PairFeatures": "paraphrase.features.transformer",
}


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_EXPORTS[name]), name)
