"""The parameters of an experiment, and those of the sweep that experiments share."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from paraphrase.errors import nearest
from paraphrase.features.registry import FAMILIES
from paraphrase.learning.classifiers import CLASSIFIERS, PAPER_CLASSIFIERS, Point
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.settings import Settings

DEFAULT_VOTERS = 3
Voting = Literal["soft", "hard", "stacking"]


def one_of(choices: Any) -> AfterValidator:
    def known(name: str) -> str:
        if name not in choices:
            raise ValueError(f"'{name}' is not known. {nearest(name, choices)}")
        return name

    return AfterValidator(known)


def _no_repeats(names: list[str]) -> list[str]:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"'{name}' is listed twice")
    return names


def _no_empty_grid(settings: Point) -> Point:
    for key, value in settings.items():
        if value == []:
            raise ValueError(f"the grid for '{key}' is empty")
    return settings


FamilyName = Annotated[str, one_of(FAMILIES)]
ClassifierName = Annotated[str, one_of(CLASSIFIERS)]
ClassifierNames = Annotated[list[ClassifierName], Field(min_length=1), AfterValidator(_no_repeats)]
ClassifierSettings = Annotated[
    dict[ClassifierName, Annotated[Point, AfterValidator(_no_empty_grid)]],
    BeforeValidator(lambda given: given or {}),
]


class SweepSettings(Settings):
    folds: int = Field(default=10, ge=2, le=100)
    classifiers: ClassifierNames = PAPER_CLASSIFIERS
    settings: ClassifierSettings = Field(default_factory=dict)


class SweepPlan(Settings):
    """All that one experiment's sweep needs beside its table."""

    seed: int
    folds: int
    classifiers: dict[str, Point]
    learned: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The settings of each family whose features learn from labels."""
    leave_out: list[str] = Field(default_factory=list)
    """Learned features to leave out."""
    finetune: Recipe | None = None


class Experiment(Settings):
    description: str = ""
    families: Annotated[list[FamilyName], AfterValidator(_no_repeats)] = Field(default_factory=list)
    leave_out: list[str] = Field(default_factory=list)
    prune: bool = False
    prune_threshold: float = Field(default=0, ge=0)
    augment: bool = False
    symmetric: bool = False
    group_folds: bool = False
    classifiers: ClassifierNames | None = None
    settings: ClassifierSettings = Field(default_factory=dict)
    voters: int | list[str] | None = None
    voting: Voting = "soft"
    finetune: Recipe | None = None

    @field_validator("voters", mode="before")
    @classmethod
    def _count_or_names(cls, voters: Any) -> Any:
        count = type(voters) is int and voters >= 1
        names = isinstance(voters, list) and voters and all(isinstance(v, str) for v in voters)
        if not (voters is None or count or names):
            raise ValueError(f"give a number from 1 up, or a list of classifiers, not {voters!r}")
        return _no_repeats(voters) if names else voters

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.prune_threshold and not self.prune:
            raise ValueError("`prune_threshold` has no effect without `prune: true`")
        if not self.finetune and not self.families:
            raise ValueError("list its `families`, or give it a `finetune` section")
        if self.finetune:
            changed = self.model_dump(exclude_defaults=True).keys() - {"description", "finetune"}
            if changed:
                raise ValueError(f"`{min(changed)}` does not apply to a fine-tuned model")
        return self

    def classifier_settings(self, sweep: SweepSettings) -> dict[str, Point]:
        """Its classifiers in the table's order, each with its settings over the shared ones."""
        chosen = [] if self.finetune else self.classifiers or sweep.classifiers
        return {
            name: {**sweep.settings.get(name, {}), **self.settings.get(name, {})}
            for name in CLASSIFIERS
            if name in chosen
        }
