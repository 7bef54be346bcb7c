"""Everything that a report is made from."""

from dataclasses import dataclass

import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.results import Result


@dataclass
class Run:
    """The experiments on one corpus."""

    corpus: CorpusInfo
    results: dict[str, Result]
    """By experiment id, in the configured order."""

    pairs: pd.DataFrame
    """`split` (train or test), `id`, `sentence1`, `sentence2`."""

    shap: dict[str, pd.DataFrame]
    """By family, a row per training pair and feature: `feature`, `value`, `shap` (towards the
    paraphrase class) and `magnitude` (the mean over classes of |SHAP|)."""

    seed: int
