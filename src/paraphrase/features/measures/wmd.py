"""Word Mover's Distance (Kusner et al. 2015), with gensim's values."""

import os
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from paraphrase.models.vectors import WordVectors

LARGEST = 2.0
"""No two unit vectors lie further apart."""


@cache
def transport_solver() -> Callable[..., Any]:
    # Left alone, POT imports each of these that is installed, which takes seconds and gigabytes.
    for backend in ("PYTORCH", "TENSORFLOW", "JAX", "CUPY"):
        os.environ.setdefault(f"POT_BACKEND_DISABLE_{backend}", "1")
    from ot import emd2

    return emd2


def word_movers_distance(a: list[str], b: list[str], vectors: WordVectors) -> float:
    if a == b:
        return 0.0
    # One order for both, so that swapping the sentences does not even change the rounding.
    first, second = (Counter(w for w in words if w in vectors) for words in sorted([a, b]))
    if not first or not second:
        return LARGEST
    costs = cdist(vectors.unit(first), vectors.unit(second))
    masses = (np.array(list(bag.values())) / bag.total() for bag in (first, second))
    return float(transport_solver()(*masses, costs, check_marginals=False, center_dual=False))
