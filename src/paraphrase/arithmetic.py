"""A ratio whose denominator is zero is 0, in features and in scores alike."""

from typing import Any


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def ratios(parts: Any, wholes: Any) -> Any:
    """Of two arrays."""
    import numpy as np

    return np.divide(parts, wholes, out=np.zeros(np.shape(parts)), where=wholes != 0)
