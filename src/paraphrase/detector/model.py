"""The detector that users load."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from paraphrase.detector.archive import Contents, read_detector
from paraphrase.detector.consent import Consent
from paraphrase.detector.explain import Contribution, explain
from paraphrase.detector.scorers import NetworkScorer, Scorer
from paraphrase.errors import UserError
from paraphrase.features.featurizer import as_numbers, as_pairs, in_chunks
from paraphrase.learning.criterion import decide
from paraphrase.models.readability import STRAYS, sample, unread
from paraphrase.paramfile import PARAMS, read_params
from paraphrase.progress import progress
from paraphrase.resources.locate import local
from paraphrase.text.languages import foreign_script
from paraphrase.text.words import has_words

STUDIES = ("experiments/*/data/detectors/*.zip", "experiments/*/*/data/detectors/*.zip")


def _current(detector: Path) -> bool:
    """DVC leaves the detector of an experiment that was renamed or removed."""
    params = detector.parents[2] / PARAMS
    if not params.exists():  # Detectors may be copied here alone. A study without it is gone.
        return params == PARAMS
    return detector.stem in (read_params(params).get("experiments") or {})


def _locate(model: str) -> Path:
    """A file, else that experiment's detector here, else in the one study that has it."""
    for path in local(model):
        if path.is_file():
            return path
    here = list(filter(_current, Path("data/detectors").glob("*.zip")))
    saved = [path for pattern in STUDIES for path in sorted(Path().glob(pattern))]
    matches = [path for path in here if path.stem == model]
    matches = matches or [path for path in saved if path.stem == model and _current(path)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UserError(f"Several studies have '{model}'. Choose: {', '.join(map(str, matches))}.")
    ids = sorted({path.stem for path in [*here, *filter(_current, saved)]})
    advice = f"These are here: {', '.join(ids)}." if ids else "Run `dvc repro` to train them."
    raise UserError(f"'{model}' is neither a detector file nor a trained experiment. {advice}")


class Detector:
    """Scores sentence pairs as one experiment's vote does.

    Pairs are a sequence of `(a, b)`, or a DataFrame with `sentence1` and `sentence2`.
    """

    def __init__(self, contents: Contents) -> None:
        self.manifest = contents.manifest
        self._scorer = (NetworkScorer if self.manifest.finetune else Scorer)(contents)
        spec, recipe = self.manifest.features(), self.manifest.finetune
        tuned = recipe.readers() if recipe and spec.preprocess.check_language else []
        self._readers = [*spec.readers(), *tuned]
        classes = self.manifest.classes
        numbered = all(re.fullmatch(r"0|[1-9][0-9]{0,8}", label) for label in classes)
        self.classes_ = np.array(classes).astype(int if numbered else str)
        """The classes, in the order of `predict_proba`'s columns."""
        self.positive_index = classes.index(self.manifest.positive)
        """The paraphrase class's place among them."""
        self.threshold = self.manifest.vote.threshold
        """The probability from which a pair is a paraphrase. If None, the likeliest class wins."""
        self.columns = spec.columns()
        """The numbers that each pair must come with, as further columns of a DataFrame."""

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] = "exp4",
        *,
        code: Iterable[str | os.PathLike[str]] = (),
        trust: Iterable[str] = (),
    ) -> Self:
        """A detector, by its file's path or its experiment's id. No code in it is run.

        `code` are the files of any features or classifiers of a user's own, which are run.
        `trust` names the types that may be loaded beyond the listed ones.
        """
        files, types = ([x] if isinstance(x, str | os.PathLike) else x for x in (code, trust))
        consent = Consent(list(map(Path, files)), list(map(str, types)))
        return cls(read_detector(_locate(os.fspath(model)), consent))

    @property
    def signature(self) -> dict[str, str]:
        return self.manifest.signature

    def objection(self, pair: tuple[str, str]) -> str | None:
        """Why this detector cannot judge a pair, if it cannot."""
        known = self.manifest.scripts
        for text in pair:
            if not has_words(text):
                return f"There are no words to compare in {text.strip()[:20]!r}."
            if script := foreign_script(text, known):
                return (
                    f"The text is in {script}, but the detector {self.manifest.experiment} "
                    f"was trained on {' and '.join(known)} script. Use one trained on its language."
                )
        for reader in self._readers:
            if what := unread(reader, pair):
                return (
                    f"{reader.title}, which the detector {self.manifest.experiment} uses, cannot "
                    f"read {what}. Use a detector trained on that language: `paraphrase init` "
                    "makes a pipeline that suits it."
                )
        return None

    def _admit(self, given: Any) -> list[tuple[str, str]]:
        pairs = as_pairs(given)
        for number, pair in enumerate(pairs, 1):
            if objection := self.objection(pair):
                raise UserError(f"Pair {number}: {objection}" if len(pairs) > 1 else objection)
        return pairs

    def _ordered(self, pair: tuple[str, str]) -> tuple[str, str]:
        """One order for both, so that not even rounding depends on which came first."""
        return (min(pair), max(pair)) if self.manifest.symmetric else pair

    def predict_proba(self, pairs: Any) -> np.ndarray:
        """A row per pair, and a column per class of `classes_`."""
        return self._score(self._admit(pairs), as_numbers(pairs, self.columns))

    def score_test_set(self, pairs: Any) -> np.ndarray:
        """As `predict_proba`, but a few stray pairs get an answer too, as in an experiment."""
        pairs, given = as_pairs(pairs), as_numbers(pairs, self.columns)
        objections = list(filter(None, map(self.objection, judged := sample(pairs))))
        if len(objections) > STRAYS * len(judged):
            raise UserError(f"{len(objections):,} test pairs can't be judged. {objections[0]}")
        return self._score(pairs, given)

    def _score(self, pairs: list[tuple[str, str]], given: pd.DataFrame | None) -> np.ndarray:
        batches = in_chunks(list(map(self._ordered, pairs)), given)
        bar = progress(batches, "scoring", unit="batch") if len(batches) > 1 else batches
        found = [self._scorer.score(*batch) for batch in bar]
        return np.concatenate([np.empty((0, len(self.classes_))), *found])

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """For each row of `predict_proba`, its class's place in `classes_`."""
        return decide(probabilities, self.positive_index, self.threshold)

    def predict(self, pairs: Any) -> np.ndarray:
        """Each pair's class."""
        return self.classes_[self.decide(self.predict_proba(pairs))]

    def explain(self, a: str, b: str, **numbers: float) -> list[Contribution]:
        """Each feature's effect on the paraphrase probability, the largest first.

        `numbers` are the pair's values of any `columns`.
        """
        if self.manifest.finetune:
            raise UserError("A fine-tuned detector has no features to explain its verdict by.")
        given = as_numbers(pd.DataFrame([numbers]), self.columns)
        return explain(self._scorer, self._ordered(self._admit([(a, b)])[0]), given)
