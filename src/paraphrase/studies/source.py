"""An experiment of another pipeline, as the starting point of a study."""

from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.features.featurizer import Featurizer, as_pairs
from paraphrase.features.registry import family_class
from paraphrase.learning.experiment import SweepPlan
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.stages import common as at
from paraphrase.text.settings import PreprocessSettings


class Source:
    def __init__(self, pipeline: str, experiment: str) -> None:
        self.root = Path(pipeline).absolute()
        self._folder = self.root / at.EXPERIMENTS / experiment / "select"
        self.design: dict[str, Any] = at.read_json(self._folder / "design.json")
        self.plan = SweepPlan(**at.read_json(self._folder / "plan.json"))
        self.corpus = CorpusInfo(**at.read_json(self.root / at.CORPUS_INFO))

    @cached_property
    def table(self) -> pd.DataFrame:
        return pd.read_parquet(self._folder / "table.parquet")

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return pd.read_parquet(self.root / at.PAIRS[at.ORIGINAL])

    @property
    def training_pairs(self) -> pd.DataFrame:
        return self.pairs[self.pairs["split"] == "train"]

    def labels(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Of the training and the test pairs."""
        return pd.read_parquet(self.root / at.TRAIN_LABELS), pd.read_parquet(
            self.root / at.TEST_LABELS
        )

    def replanned(self, **changes: Any) -> SweepPlan:
        return SweepPlan(**self.plan.model_dump() | changes)

    def featurizer(self, preprocess: dict[str, Any] | None = None) -> Featurizer:
        """The experiment's features, under its own preprocessing or another."""
        steps = {step: about["settings"] for step, about in self.design["steps"].items()}
        families = self.design["families"]
        return Featurizer(
            {name: family_class(name)(**about["settings"]) for name, about in families.items()},
            PreprocessSettings(**preprocess or steps["text"]),
            ParserSettings(**steps.get("parse", {})),
            EncoderSettings(**steps.get("embedding", {})),
            symmetric=self.design["experiment"]["symmetric"],
        ).fit(as_pairs(self.training_pairs))
