"""An experiment as a complete specification. `config` resolves `params.yaml` into these."""

import json
import re
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from paraphrase.corpus.settings import CorpusSettings
from paraphrase.features.spec import FeatureSpec
from paraphrase.learning.classifiers import PAPER_CLASSIFIERS, count_fits
from paraphrase.learning.finetune.recipe import FineTuning
from paraphrase.learning.settings import (
    DEFAULT_VOTERS,
    ClassifierName,
    ClassifierSettings,
    Folds,
    Metric,
    PruneSettings,
    Threshold,
    Voters,
    Voting,
)
from paraphrase.paramfile import Seed
from paraphrase.settings import Settings, dotted, rewritten
from paraphrase.text.settings import AugmentSettings
from paraphrase.usercode import Code

DEFAULT_SEED = 42
_NO_SETTING = re.compile(r"\.folders$|^code\.|^features\.[^.]+\.found\.")


class Spec(FeatureSpec):
    """Its fields are an experiment's keys, with all that it inherits filled in."""

    corpus: CorpusSettings = Field(default_factory=CorpusSettings)
    seed: Seed = DEFAULT_SEED
    leave_out: list[str] = Field(default_factory=list)
    prune: PruneSettings | None = None
    prune_threshold: float = Field(default=0.0, ge=0)
    augment: AugmentSettings | None = None
    group_folds: bool = False
    folds: Folds = 10
    classifiers: list[ClassifierName] = PAPER_CLASSIFIERS
    settings: ClassifierSettings = Field(default_factory=dict)
    voters: Voters = DEFAULT_VOTERS
    voting: Voting = "soft"
    metric: Metric = "accuracy"
    threshold: Threshold = None
    finetune: FineTuning | None = None
    code: dict[str, Code] = Field(default_factory=dict)
    """No key of an experiment, but the code of those classifiers that are the user's own."""

    @property
    def families(self) -> list[str]:
        return list(self.features)

    @property
    def kind(self) -> Literal["classical", "frozen", "fine-tuned"]:
        """Whether a cross-encoder reads the pairs, and whether it is trained further."""
        if self.finetune:
            return "fine-tuned"
        return "frozen" if "entailment" in self.features else "classical"

    def sections(self) -> list[Settings]:
        steps = filter(None, (self.augment, self.finetune))
        return [*super().sections(), *steps, *self.code.values()]

    def models(self) -> list[str]:
        if self.finetune:
            return [recipe.model for recipe in self.finetune.recipes().values()]
        return super().models()

    @property
    def held_out_folds(self) -> int:
        return 1 if self.corpus.validation else self.folds

    def left_out(self) -> list[str]:
        """The features that the names and patterns of `leave_out` match."""
        return [f for f in self.feature_names() if any(fnmatchcase(f, p) for p in self.leave_out)]

    def fits(self) -> int:
        if self.finetune:
            return len(self.finetune.voters())
        grids = (count_fits(name, self.settings.get(name, {})) for name in self.classifiers)
        return sum(points * self.held_out_folds + 1 for points in grids)

    def flat(self) -> dict[str, Any]:
        """Every setting under its dotted key, but for where files lie, which changes no result."""
        values = rewritten(self.model_dump(mode="json"), placeless)
        switches = {key: bool(values[key]) for key in ("prune", "augment", "finetune")}
        found = {"families": self.families, **dict(dotted(values)), **switches}
        return {k: value for k, value in found.items() if not _NO_SETTING.search(k) and value != {}}

    def differences(self, other: "Spec") -> dict[str, Any]:
        """This one's value wherever the two differ; None for a classifier's own default.

        Of a family or a step that only this one uses, the settings at their defaults are left out.
        """
        ours, theirs = self.flat(), other.flat()
        chosen = dict(dotted(self.model_dump(mode="json", exclude_defaults=True)))
        shown = (ours.keys() & theirs) | chosen.keys() | {k for k in theirs if "settings." in k}
        differing = (key for key in ours | theirs if ours.get(key) != theirs.get(key))
        return {key: ours.get(key) for key in differing if key in shown}


def placeless(text: str) -> str:
    """Where a file lies changes no result."""
    return PurePath(text).name if PurePath(text).is_absolute() else text


def spelled(settings: dict[str, Any]) -> str:
    """Settings as they are written in `params.yaml`."""
    texts = ((key, json.dumps(value, ensure_ascii=False)) for key, value in settings.items())
    return ", ".join(f"{key}: {text.replace(chr(34), '')}" for key, text in texts)


class Record(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="constants", defer_build=True)


class Variant(Record):
    spec: Spec
    description: str = ""
    varied: dict[str, Any] = Field(default_factory=dict)
    """The values that `vary` set, by their dotted keys. Empty for the entry as it stands."""

    awaited: list[str] = Field(default_factory=list)
    """Patterns of its own `leave_out` that must match what a user's function gives."""


class Experiment(Record):
    id: str
    extends: str | None = None
    variants: list[Variant]
    """The entry as it stands, then those of its `vary`."""

    @property
    def spec(self) -> Spec:
        return self.variants[0].spec
