"""The contract that every feature family keeps."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from paraphrase.settings import Settings
from paraphrase.text.sentence import Pair, Sentence

if TYPE_CHECKING:
    from paraphrase.models.pair_reading import PairReading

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

    named_late: ClassVar[bool] = False
    """Whether its features are known only once `score` has given them."""

    def modules(self) -> list[str]:
        """The code that computes its values."""
        return [type(self).__module__]

    def needs(self) -> set[Need]:
        """The annotations that `score` reads, beyond the preprocessed text."""
        return set()

    def features(self) -> dict[str, str]:
        """Each feature that `score` gives, in column order, with a readable name."""
        return {}

    def learned_features(self) -> dict[str, str]:
        """The same for features that `learner` adds."""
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

    def material_prefix(self, name: str) -> str:
        """How its material columns start, among those of other families."""
        return f"{MATERIAL}{name}_"

    def learn(self, material: Any, y: Any, seed: int) -> Any:
        return self.learner(seed).fit(material, y)

    def apply(self, learner: Any, material: Any) -> Any:
        return learner.transform(material)


class PairReader(Family):
    """A family whose network reads each pair whole. That is slow, so each reading is kept."""

    @abstractmethod
    def reading(self) -> "PairReading":
        """The settings that can change a reading."""

    @abstractmethod
    def columns(self, readings: Sequence[Any]) -> Columns: ...

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        if not pairs:
            return {name: [] for name in self.features()}
        return self.columns(self.reading().read([(a.surface, b.surface) for a, b in pairs]))
