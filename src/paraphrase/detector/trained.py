"""A detector that an experiment trained."""

from typing import Any

import numpy as np
import pandas as pd

from paraphrase.detector.archive import Contents
from paraphrase.detector.explain import Contribution, explain
from paraphrase.detector.model import Detector
from paraphrase.detector.scorers import NetworkScorer, Scorer
from paraphrase.errors import UserError
from paraphrase.features.featurizer import CHUNK, as_numbers, in_chunks
from paraphrase.models.frozen import usable
from paraphrase.progress import note, progress
from paraphrase.runtime import Workers

SHARED_BLOCK = 10_000


class Trained(Detector):
    """Scores sentence pairs as its experiment's vote does."""

    def __init__(self, contents: Contents) -> None:
        manifest = self.manifest = contents.manifest
        super().__init__(manifest.experiment, manifest.classes, manifest.positive)
        self._scorer = (NetworkScorer if manifest.finetune else Scorer)(contents)
        spec, recipe = manifest.features(), manifest.finetune
        self.checks_language = spec.preprocess.check_language
        tuned = recipe.readers() if recipe and self.checks_language else []
        self._scripts, self._readers = manifest.scripts, [*spec.readers(), *tuned]
        self.threshold, self.columns = manifest.vote.threshold, spec.columns()
        self.encoder, self._block = manifest.steps.embedding, CHUNK
        if manifest.uses_int8() and usable("int8") != "int8":
            note(f"{self.name} was trained in int8 and runs in float32 here, so scores may differ.")

    @property
    def signature(self) -> dict[str, str]:
        return self.manifest.signature

    def share(self, workers: Workers) -> None:
        """Compute features on a stage's workers, in large blocks, and keep them in its memo."""
        if not self.manifest.finetune:
            self._scorer.featurizer.workers, self._block = workers, SHARED_BLOCK

    def _ordered(self, pair: tuple[str, str]) -> tuple[str, str]:
        """One order for both, so that not even rounding depends on which came first."""
        return (min(pair), max(pair)) if self.manifest.symmetric else pair

    def _score(self, pairs: list[tuple[str, str]], table: Any) -> np.ndarray:
        given = as_numbers(table, self.columns)
        batches = in_chunks(list(map(self._ordered, pairs)), given, self._block)
        bar = progress(batches, "scoring", unit="batch") if len(batches) > 1 else batches
        found = [self._scorer.score(*batch) for batch in bar]
        return np.concatenate([np.empty((0, len(self.classes_))), *found])

    def explain(self, a: str, b: str, **numbers: float) -> list[Contribution]:
        """Each feature's effect on the paraphrase probability, the largest first.

        `numbers` are the pair's values of any `columns`.
        """
        if self.manifest.finetune:
            raise UserError("A fine-tuned detector has no features to explain its verdict by.")
        given = as_numbers(pd.DataFrame([numbers]), self.columns)
        return explain(self._scorer, self._ordered(self._admit([(a, b)])[0]), given)
