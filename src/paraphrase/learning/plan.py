"""All that a sweep needs beside its table."""

from pydantic import Field

from paraphrase.features.registry import Families
from paraphrase.learning.classifiers import CLASSIFIERS
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.settings import ClassifierSettings, PruneSettings
from paraphrase.settings import Settings


class FoldPruning(Settings):
    settings: PruneSettings
    threshold: float
    families: list[list[str]]
    """The features that are ranked together."""


class SweepPlan(Settings):
    seed: int
    folds: int
    classifiers: ClassifierSettings
    learned: Families = Field(default_factory=dict)
    """The families whose features learn from labels."""

    leave_out: list[str] = Field(default_factory=list)
    """Learned features to leave out."""

    pruning: FoldPruning | None = None
    finetune: Recipe | None = None
    saved: bool = False
    """Whether its models are kept, for a detector."""

    def modules(self) -> list[str]:
        """The code that its names bring in."""
        families = [type(family).__module__ for family in self.learned.values()]
        return [*families, *(CLASSIFIERS[name].estimator for name in self.classifiers)]
