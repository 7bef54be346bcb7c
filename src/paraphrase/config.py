"""The whole of `params.yaml`, and the checks that span its sections."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from paraphrase.corpus.settings import CorpusSettings
from paraphrase.errors import UserError, nearest
from paraphrase.features.base import Family
from paraphrase.features.registry import family_class
from paraphrase.learning.experiment import Experiment, FamilyName, SweepSettings
from paraphrase.learning.pruning import PruneSettings
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.paramfile import PARAMS, ParamFile, Seed, validate
from paraphrase.reporting.settings import ReportSettings
from paraphrase.runtime import RuntimeSettings
from paraphrase.settings import Settings
from paraphrase.text.augment import AugmentSettings
from paraphrase.text.settings import PreprocessSettings

FORMAT = 1
EXPERIMENT_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")


class Config(Settings):
    format: Literal[1] = 1
    seed: Seed
    corpus: CorpusSettings
    preprocess: PreprocessSettings
    augment: AugmentSettings | None = None
    parser: ParserSettings
    encoder: EncoderSettings
    features: dict[FamilyName, Any]
    prune: PruneSettings
    sweep: SweepSettings
    experiments: dict[str, Experiment] = Field(min_length=1)
    transfer: dict[str, str] = Field(default_factory=dict)
    report: ReportSettings = ReportSettings()
    runtime: RuntimeSettings = RuntimeSettings()

    @field_validator("format", mode="before")
    @classmethod
    def _not_newer(cls, given: Any) -> Any:
        if isinstance(given, int) and given > FORMAT:
            raise ValueError(f"this file has format {given}; upgrade paraphrase to read it")
        return given

    @field_validator("augment", mode="before")
    @classmethod
    def _empty_takes_defaults(cls, given: Any) -> Any:
        return given or {}

    @field_validator("experiments", "transfer")
    @classmethod
    def _ids_name_files(cls, entries: dict[str, Any]) -> dict[str, Any]:
        for name in entries:
            if not EXPERIMENT_ID.fullmatch(name):
                raise ValueError(f"'{name}' must be a letter, then letters, digits, _ or -")
        return entries

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        ids = [name.lower() for name in (*self.experiments, *self.transfer)]
        for name in ids:
            if ids.count(name) > 1:
                raise ValueError(f"two experiments are named '{name}', letter case aside")
        return self

    def family(self, name: str) -> Family:
        return validate(family_class(name), self.features.get(name), f"features.{name}")

    def families_in_use(self, *, augmented: bool = False) -> dict[str, Family]:
        """The families of all experiments, or of those that augment."""
        users = [e for e in self.experiments.values() if e.augment or not augmented]
        return {name: self.family(name) for e in users for name in e.families}


def _problems(config: Config, experiment: Experiment) -> Iterator[str]:
    language = config.preprocess.language
    features: dict[str, str] = {}
    for name in experiment.families:
        family = config.family(name)
        features |= family.features() | family.learned_features()
        if name not in config.features:
            yield f"families: add `{name}: {{}}` under `features`, then run `paraphrase sync`."
        if language not in (family.languages() or {language}):
            yield f"families: '{name}', as set under `features`, cannot read language '{language}'."
    for feature in experiment.leave_out:
        if feature not in features:
            yield f"leave_out: its families have no '{feature}'. {nearest(feature, features)}"
    if features and features.keys() <= set(experiment.leave_out):
        yield "leave_out: no feature is left."

    classifiers = experiment.classifier_settings(config.sweep)
    voters = experiment.voters
    named = {
        "settings": list(experiment.settings),
        "voters": voters if type(voters) is list else [],
    }
    for key, names in named.items():
        for name in names:
            if name not in classifiers:
                yield f"{key}: '{name}' is none of its classifiers. {nearest(name, classifiers)}"
    if isinstance(voters, int) and voters > len(classifiers):
        yield f"voters: {voters} is more than its {len(classifiers)} classifiers."
    if experiment.augment and config.augment is None:
        yield "augment: add a top-level `augment: {}` section, then run `paraphrase sync`."
    if experiment.augment and config.augment and config.augment.synonyms and language != "en":
        yield "augment: synonyms are English only. Keep `augment.operations` to swap and deletion."


def load_config(path: Path = PARAMS) -> Config:
    """The parameters, or a message that names every key at fault."""
    config = validate(Config, ParamFile(path).values)
    for name in config.features:
        config.family(name)
    problems = [
        f"experiments.{name}.{problem}"
        for name, experiment in config.experiments.items()
        for problem in _problems(config, experiment)
    ]
    if problems:
        raise UserError("\n".join(problems))
    return config
