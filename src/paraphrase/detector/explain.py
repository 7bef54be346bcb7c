"""Which features pushed one verdict each way."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from paraphrase.detector.scorers import Scorer
from paraphrase.features.names import base_name

SAMPLES = 4096


class Contribution(NamedTuple):
    feature: str
    description: str
    value: float
    typical: float
    effect: float
    """On the paraphrase probability. The effects sum to its distance from a typical pair's."""


def explain(
    scorer: Scorer, pair: tuple[str, str], given: pd.DataFrame | None
) -> list[Contribution]:
    """Kernel SHAP values of the vote against the training medians, the largest first."""
    from shap import KernelExplainer

    manifest = scorer.manifest
    values = scorer.features([pair], given).to_numpy(float)
    typical = np.array([list(manifest.typical.values())])
    positive = manifest.classes.index(manifest.positive)
    explainer = KernelExplainer(lambda X: scorer.from_features(X)[:, positive], typical)
    # shap samples from NumPy's global generator: seed it, then give the caller's state back.
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(0)  # noqa: NPY002
    try:
        effects = explainer.shap_values(values, nsamples=SAMPLES, l1_reg=False, silent=True)[0]
    finally:
        np.random.set_state(state)  # noqa: NPY002

    names = scorer.featurizer.spec.feature_names()
    found = [
        Contribution(
            column, names.get(base_name(column, names), column), float(value), median, float(effect)
        )
        for (column, median), value, effect in zip(
            manifest.typical.items(), values[0], effects, strict=True
        )
    ]
    return sorted(found, key=lambda contribution: -abs(contribution.effect))
