"""All that a sweep needs beside its table."""

from pydantic import Field

from paraphrase.features.registry import Families
from paraphrase.learning.classifiers import modules_of
from paraphrase.learning.finetune.recipe import FineTuning
from paraphrase.learning.settings import ClassifierSettings, Metric, PruneSettings
from paraphrase.settings import Settings
from paraphrase.usercode import Code


class FoldPruning(Settings):
    settings: PruneSettings
    threshold: float
    families: list[list[str]] = Field(default_factory=list)
    """The features that are ranked together."""


class SweepPlan(Settings):
    seed: int
    folds: int
    classifiers: ClassifierSettings
    code: dict[str, Code] = Field(default_factory=dict)
    """Of the classifiers that are the user's own."""

    metric: Metric = "accuracy"
    learned: Families = Field(default_factory=dict)
    """The families whose features learn from labels."""

    leave_out: list[str] = Field(default_factory=list)
    """Learned features to leave out."""

    pruning: FoldPruning | None = None
    finetune: FineTuning | None = None
    saved: bool = False
    """Whether its models are kept, for a detector."""

    def modules(self) -> list[str]:
        """The code that its names bring in."""
        families = [module for family in self.learned.values() for module in family.modules()]
        return [*families, *modules_of(self.classifiers, self.code)]
