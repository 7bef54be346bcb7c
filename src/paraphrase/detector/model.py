"""The detector that users load. Each kind is imported only when it is asked for."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.detector.locate import locate
from paraphrase.errors import UserError
from paraphrase.learning.criterion import decide
from paraphrase.models.readability import STRAYS, sample, unread
from paraphrase.models.readers import Reader
from paraphrase.models.settings import EncoderSettings
from paraphrase.text.languages import foreign_script
from paraphrase.text.pairs import as_pairs
from paraphrase.text.words import has_words


class Detector(ABC):
    """Pairs are a sequence of `(a, b)`, or a DataFrame with `sentence1` and `sentence2`."""

    threshold: float | None = None
    """The probability from which a pair is a paraphrase. If None, the likeliest class wins."""

    encoder = EncoderSettings()
    """That which shortlists the sentences of documents."""

    reads_passages = False
    """Whether `derived` can judge a sentence by several others together."""

    checks_language = True
    _scripts: Sequence[str]
    _readers: Sequence[Reader]

    def __init__(self, name: str, classes: list[str], positive: str) -> None:
        self.name = name
        numbered = all(re.fullmatch(r"0|[1-9][0-9]{0,8}", label) for label in classes)
        self.classes_ = np.array(classes).astype(int if numbered else str)
        """The classes, in the order of `predict_proba`'s columns."""
        self.positive_index = classes.index(positive)
        """The paraphrase class's place among them."""
        self.columns: list[str] = []
        """The numbers that each pair must come with, as further columns of a DataFrame."""

    @staticmethod
    def load(
        model: str | os.PathLike[str] | None = None,
        *,
        code: Iterable[str | os.PathLike[str]] = (),
        trust: Iterable[str] = (),
    ) -> "Detector":
        """`general`, or a detector by its file's path or its experiment's id. No code in it is run.

        The default is `exp4` in the folder of a pipeline on your own pairs, and else `general`.
        `code` are the files of any features or classifiers of a user's own, which are run.
        `trust` names the types that may be loaded beyond the listed ones.
        """
        if not (path := locate(None if model is None else os.fspath(model))):
            from paraphrase.general.detector import General

            return General()

        from paraphrase.detector.archive import read_detector
        from paraphrase.detector.consent import Consent
        from paraphrase.detector.trained import Trained

        files, types = ([x] if isinstance(x, str | os.PathLike) else x for x in (code, trust))
        return Trained(read_detector(path, Consent(list(map(Path, files)), list(map(str, types)))))

    @property
    @abstractmethod
    def signature(self) -> dict[str, str]: ...

    @abstractmethod
    def _score(self, pairs: list[tuple[str, str]], table: Any) -> np.ndarray:
        """`table` is the pairs as they were given, with any further columns."""

    @abstractmethod
    def explain(self, a: str, b: str, **numbers: float) -> Sequence[Any]:
        """Named tuples that say what led to the verdict."""

    def objection(self, pair: tuple[str, str]) -> str | None:
        """Why this detector cannot judge a pair, if it cannot."""
        for text in pair:
            if not has_words(text):
                return f"There are no words to compare in {text.strip()[:20]!r}."
            if script := foreign_script(text, self._scripts):
                return (
                    f"The text is in {script}, but the detector {self.name} was trained on "
                    f"{' and '.join(self._scripts)} script. Name one trained on its language with "
                    "--model."
                )
        for reader in self._readers:
            if what := unread(reader, pair):
                return (
                    f"{reader.title}, which the detector {self.name} uses, cannot read {what}. "
                    "Use a detector trained on that language: `paraphrase init` makes a pipeline "
                    "that suits it."
                )
        return None

    def _admit(self, given: Any) -> list[tuple[str, str]]:
        pairs = as_pairs(given)
        for number, pair in enumerate(pairs, 1):
            if objection := self.objection(pair):
                raise UserError(f"Pair {number}: {objection}" if len(pairs) > 1 else objection)
        return pairs

    def predict_proba(self, pairs: Any) -> np.ndarray:
        """A row per pair, and a column per class of `classes_`."""
        return self._score(self._admit(pairs), pairs)

    def check_test_set(self, pairs: list[tuple[str, str]]) -> None:
        """A few stray pairs may pass, since an experiment answers those too."""
        objections = list(filter(None, map(self.objection, judged := sample(pairs))))
        if len(objections) > STRAYS * len(judged):
            raise UserError(f"{len(objections):,} test pairs can't be judged. {objections[0]}")

    def score_unchecked(self, pairs: Any) -> np.ndarray:
        """As `predict_proba`, for any part of a set that `check_test_set` has passed."""
        return self._score(as_pairs(pairs), pairs)

    def score_test_set(self, pairs: Any) -> np.ndarray:
        self.check_test_set(as_pairs(pairs))
        return self.score_unchecked(pairs)

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """For each row of `predict_proba`, its class's place in `classes_`."""
        return decide(probabilities, self.positive_index, self.threshold)

    def derived(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        """Where the second sentence seems made from the first, that probability, and else 0."""
        found = self.predict_proba(pairs)
        return found[:, self.positive_index] * (self.decide(found) == self.positive_index)

    def predict(self, pairs: Any) -> np.ndarray:
        """Each pair's class."""
        return self.classes_[self.decide(self.predict_proba(pairs))]
