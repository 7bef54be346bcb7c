"""The settings of pruning, the sweep and the vote."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from paraphrase.errors import nearest
from paraphrase.learning.classifiers import CLASSIFIERS, PAPER_CLASSIFIERS, Point
from paraphrase.settings import Settings, no_repeats

DEFAULT_VOTERS = 3


def _point(settings: Point) -> Point:
    for key, value in settings.items():
        if value == []:
            raise ValueError(f"the grid for '{key}' is empty")
    return {key: _numbered(value) for key, value in settings.items()}


def _numbered(value: Any) -> Any:
    """JSON turns the class numbers of `class_weight: {0: 2}` into text."""
    if isinstance(value, dict):
        return {int(key) if str(key).isdecimal() else key: inner for key, inner in value.items()}
    return list(map(_numbered, value)) if isinstance(value, list) else value


def _count_or_names(voters: Any) -> Any:
    count = type(voters) is int and voters >= 1
    names = isinstance(voters, list) and voters and all(isinstance(v, str) for v in voters)
    if not (voters is None or count or names):
        raise ValueError(f"give a number from 1 up, or a list of classifiers, not {voters!r}")
    return no_repeats(voters) if names else voters or DEFAULT_VOTERS


def _threshold(given: Any) -> Any:
    if not (given in (None, "tuned") or (isinstance(given, float) and 0 < given < 1)):
        raise ValueError(f"give `tuned`, or a probability above 0 and below 1, not {given!r}")
    return given


def _known_or_dotted(name: str) -> str:
    if name not in CLASSIFIERS and not (
        "." in name and all(map(str.isidentifier, name.split(".")))
    ):
        raise ValueError(
            f"'{name}' is not known. {nearest(name, CLASSIFIERS)} Any other goes by its dotted "
            "name, such as sklearn.ensemble.ExtraTreesClassifier."
        )
    return name


Folds = Annotated[int, Field(ge=2, le=100)]
Voting = Literal["soft", "hard", "stacking"]
Voters = Annotated[int | list[str], BeforeValidator(_count_or_names)]
Metric = Literal["accuracy", "f1", "macro_f1", "mcc", "roc_auc"]
Threshold = Annotated[float | Literal["tuned"] | None, BeforeValidator(_threshold)]
ClassifierName = Annotated[str, AfterValidator(_known_or_dotted)]
ClassifierNames = Annotated[list[ClassifierName], Field(min_length=1), AfterValidator(no_repeats)]
ClassifierSettings = Annotated[
    dict[ClassifierName, Annotated[Point, AfterValidator(_point)]],
    BeforeValidator(lambda given: given or {}),
]


class PruneSettings(Settings):
    trees: int = Field(default=100, ge=1)
    depth: int = Field(default=3, ge=1)
    rate: float = Field(default=0.1, gt=0, le=1)
    per_fold: bool = False
    """Prune again inside each fold, so that cross-validation judges the pruning too."""


class SweepSettings(Settings):
    folds: Folds = 10
    classifiers: ClassifierNames = PAPER_CLASSIFIERS
    settings: ClassifierSettings = Field(default_factory=dict)
    metric: Metric = "accuracy"
