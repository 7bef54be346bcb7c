"""The contract that every feature family keeps."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal

from paraphrase.settings import Settings
from paraphrase.text.sentence import Pair, Sentence

Need = Literal["parse", "embedding"]
State = dict[str, Any]
Columns = Mapping[str, Any]

MATERIAL = "_"
"""Columns with this prefix are no features: they are what a family's `learner` learns from."""


class Family(Settings):
    """A named group of features. Its fields are its section under `features` in `params.yaml`.

    Importing a family's module loads no heavy library, since checking parameters imports them all.
    """

    one_sided: ClassVar[bool] = False
    """Whether swapping the two sentences can change a value."""

    may_need: ClassVar[frozenset[Need]] = frozenset()
    """The annotations that some setting makes `score` read, beyond the preprocessed text."""

    def needs(self) -> set[Need]:
        """Those that these settings make it read."""
        return set(self.may_need)

    def languages(self) -> set[str] | None:
        """The languages for which these settings make sense; None for any."""
        return None

    @abstractmethod
    def features(self) -> dict[str, str]:
        """Each feature that `score` gives, in column order, with a readable name."""

    def learned_features(self) -> dict[str, str]:
        """The same for features that `learner` adds."""
        return {}

    def uses_gpu(self) -> bool:
        return False

    def files(self) -> list[Path]:
        """The local files and folders that these settings name."""
        return []

    def fetch(self) -> None:
        """Download and check the models that `score` loads, once, before workers start."""

    def signature(self) -> dict[str, str]:
        """The models behind these features, for a report's signature."""
        return {}

    def fit(self, sentences: Iterable[Sentence]) -> State:
        """Label-free statistics of the training sentences (IDF), as JSON values.

        The sentences carry no parse or embedding.
        """
        return {}

    @abstractmethod
    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        """One value per pair for each of `features`, then any material.

        Features are finite as float32, and do not depend on the other pairs. `ascii_only` says
        whether preprocessing folded the text to ASCII.
        """

    def learner(self, seed: int) -> Any:
        """An unfitted estimator for the features that learn from labels, or None.

        It has `fit(material, y)`, with a DataFrame of this family's material columns and class
        numbers, and `transform(material)`, which gives a DataFrame. Its columns are those of
        `learned_features`; with more than two classes, a name may repeat as `name_<class number>`.
        """
        return None
