"""The whole of `params.yaml`, resolved into one complete specification per experiment."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import filter as matching
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from paraphrase.corpus.settings import CorpusSettings
from paraphrase.entries import SWITCHES, Keys, inherited, merged, nested, overlaid, variations
from paraphrase.errors import UserError, nearest
from paraphrase.features.registry import FAMILIES, DeclaredFamilies, families_from, family_class
from paraphrase.features.spec import FeatureSpec
from paraphrase.learning.classifiers import CLASSIFIERS, own_code
from paraphrase.learning.settings import (
    ClassifierNames,
    ClassifierSettings,
    PruneSettings,
    SweepSettings,
)
from paraphrase.models.readability import require_language
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.paramfile import PARAMS, Seed, read_params, validate
from paraphrase.reporting.settings import ReportSettings
from paraphrase.rival import Rival
from paraphrase.runtime import RuntimeSettings
from paraphrase.settings import Settings, no_repeats
from paraphrase.spec import DEFAULT_SEED, Experiment, Spec, Variant, spelled
from paraphrase.text.settings import AugmentSettings, PreprocessSettings

FORMAT = 1
MAX_FITS = 100_000
EXPERIMENT_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
SHARED = ("seed", "corpus", "preprocess", "parser", "encoder", "features", "sweep")
SPEC_KEYS = [key for key in Spec.model_fields if key != "code"]
KEYS = ["description", "extends", "vary", "families", "sweep", *SPEC_KEYS]
FOR_FINETUNING = {"finetune", "corpus", "seed", "preprocess", "description", "extends", "vary"}
FOR_FINETUNING |= {"metric", "threshold"}


class Sections(Settings):
    """The file's top level. Every section but `experiments` may be left out."""

    format: Literal[1] = 1
    seed: Seed = DEFAULT_SEED
    corpus: CorpusSettings = Field(default_factory=CorpusSettings)
    preprocess: PreprocessSettings = Field(default_factory=PreprocessSettings)
    augment: AugmentSettings = Field(default_factory=AugmentSettings)
    parser: ParserSettings = Field(default_factory=ParserSettings)
    encoder: EncoderSettings = Field(default_factory=EncoderSettings)
    features: DeclaredFamilies = Field(default_factory=dict)
    prune: PruneSettings = Field(default_factory=PruneSettings)
    sweep: SweepSettings = Field(default_factory=SweepSettings)
    experiments: dict[str, Keys] = Field(min_length=1)
    transfer: dict[str, Rival] = Field(default_factory=dict)
    report: ReportSettings = Field(default_factory=ReportSettings)
    runtime: RuntimeSettings = Field(default_factory=RuntimeSettings)

    @field_validator("format", mode="before")
    @classmethod
    def _not_newer(cls, given: Any) -> Any:
        if isinstance(given, int) and given > FORMAT:
            raise ValueError(f"this file has format {given}; upgrade paraphrase to read it")
        return given

    _off_is_the_default = field_validator("augment", mode="before")(lambda given: given or {})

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

    def feature_spec(self, *families: str) -> FeatureSpec:
        """These families under the top-level settings."""
        features = {name: self.features.get(name) or family_class(name)() for name in families}
        models = {"parser": self.parser, "encoder": self.encoder}
        return validate(FeatureSpec, {"preprocess": self.preprocess, "features": features} | models)


class _Choices(Settings):
    """The keys of an entry that choose among the shared sections."""

    description: str = ""
    families: list[str] = Field(default_factory=list)
    sweep: SweepSettings
    classifiers: ClassifierNames | None = None
    settings: ClassifierSettings = Field(default_factory=dict)

    _once = field_validator("families")(no_repeats)


@dataclass
class Config:
    sections: Sections
    experiments: dict[str, Experiment]

    def specs(self) -> list[Spec]:
        return [variant.spec for each in self.experiments.values() for variant in each.variants]

    def fits(self) -> int:
        return sum(spec.fits() for spec in self.specs())


def _specify(top: Keys, entry: Keys, where: str) -> Variant:
    """The one place where shared sections and an entry's keys become a specification."""
    tuned = entry.get("finetune") is not None
    entry = {key: value for key, value in entry.items() if key in FOR_FINETUNING or not tuned}
    keys = merged({key: top[key] for key in SHARED if key in top}, entry)
    keys |= {"corpus": entry["corpus"]} if "corpus" in entry else {}
    keys |= {k: merged(top.get(k) or {}, entry[k]) for k in SWITCHES if entry.get(k) is not None}
    chosen = {key: keys.pop(key) for key in _Choices.model_fields if key in keys}
    choices = validate(_Choices, {"sweep": None} | chosen, where)
    families = families_from(keys.get("features"), f"{where}.features", declaring=True)
    known = list(dict.fromkeys([*FAMILIES, *families]))
    for number, name in enumerate(choices.families):
        if name not in known:
            problem = f"'{name}' is not known. {nearest(name, known)}"
            raise UserError(f"{where}.families.{number}: {problem}")
    shared, own = choices.sweep, choices.settings
    listed = [] if tuned else choices.classifiers or shared.classifiers
    order = dict.fromkeys([*CLASSIFIERS, *sorted(listed)])  # It breaks ties.
    classifiers = [name for name in order if name in listed]
    settings = {name: shared.settings.get(name, {}) | own.get(name, {}) for name in classifiers}
    chosen = {key: value for key, value in keys.items() if key in SPEC_KEYS}
    keys = {"folds": shared.folds, "metric": shared.metric} | chosen
    keys |= {
        "features": {name: families.get(name) for name in choices.families},
        "classifiers": classifiers,
        "code": own_code(classifiers),
        "settings": {name: given for name, given in settings.items() if given},
    }
    return Variant(spec=validate(Spec, keys, where).in_effect(), description=choices.description)


def _unmatched(spec: Spec, own: Keys) -> list[str]:
    return [p for p in own.get("leave_out") or [] if not matching(spec.feature_names(), p)]


def _problems(spec: Spec, own: Keys) -> Iterator[str]:
    """What does not apply is refused among the entry's own keys, and ignored if inherited."""
    if spec.finetune:
        for key in sorted(own.keys() - FOR_FINETUNING):
            if own[key] and (key, own[key]) != ("voting", "soft"):
                yield f"{key}: this does not apply to a fine-tuned model."
        if "seed" in own and not spec.corpus.file:
            yield "seed: a fine-tuned model is trained under `finetune.seeds`. Set those."
        return
    if not spec.features:
        yield "families: list some, or give the experiment a `finetune` section."
    features, text = spec.feature_names(), spec.preprocess
    for section in text.unread_sections & set(own.get("preprocess") or ()):
        yield f"preprocess.{section}: language '{text.language}' reads only `{text.section}`."
    if own.get("prune_threshold") and spec.prune_threshold and not spec.prune:
        yield "prune_threshold: this has no effect without `prune: true`."
    if own.get("folds") and spec.corpus.validation:
        yield "folds: this has no effect with `corpus.validation`."
    if spec.columns() and (name := spec.corpus.known_name):
        yield (
            f"families: {name} has no column {spec.columns()[0]}. Add it to copies of its files, "
            "and give those as `corpus.train` and `corpus.test`."
        )
    if not any(family.named_late for family in spec.features.values()):
        for pattern in _unmatched(spec, own):
            yield f"leave_out: its families have no '{pattern}'. {nearest(pattern, features)}"
        if features and len(spec.left_out()) == len(features):
            yield "leave_out: no feature is left."
    named = [
        ("features", own.get("features"), "families", spec.families),
        ("settings", own.get("settings"), "classifiers", spec.classifiers),
        ("voters", isinstance(spec.voters, list) and spec.voters, "classifiers", spec.classifiers),
    ]
    for key, names, kind, known in named:
        for name in names or []:
            if name not in known:
                yield f"{key}: '{name}' is none of its {kind}. {nearest(name, known)}"
    if isinstance(voters := own.get("voters"), int) and voters > len(spec.classifiers):
        yield f"voters: {voters} is more than its {len(spec.classifiers)} classifiers."
    if spec.fits() > MAX_FITS:
        yield f"settings: its grids take {spec.fits():,} fits, past the limit of {MAX_FITS:,}."


def _variant(top: Keys, entry: Keys, own: Keys, where: str) -> Variant:
    for key in own:
        if key not in KEYS:
            raise UserError(f"{where}: unknown key '{key}'. {nearest(key, KEYS)}")
    variant = _specify(top, entry, where)
    if problems := [f"{where}.{problem}" for problem in _problems(variant.spec, own)]:
        raise UserError("\n".join(problems))
    variant.awaited = _unmatched(variant.spec, own)
    require_language(variant.spec.readers(), variant.spec.preprocess.language)
    return variant


def _varied(top: Keys, entry: Keys, corpus: CorpusSettings, varied: Keys, where: str) -> Variant:
    own = nested(varied, top.get("sweep"), entry, varied)
    if "corpus" in own and "corpus" not in varied:  # A dotted key changes just that part of it.
        own["corpus"] = merged(corpus.model_dump(), own["corpus"])
    try:
        variant = _variant(top, overlaid(entry | {"description": ""}, own, where), own, where)
    except UserError as error:
        raise UserError(f"{error}\nThis is in the variant with {spelled(varied)}.") from None
    variant.varied = {key: value for key, value in varied.items() if key != "description"}
    return variant


def _idle_keys(base: Spec, variants: list[Variant]) -> Iterator[str]:
    """Those whose values all give one specification, whatever the other keys are."""
    unchanged = all(variant.spec == base for variant in variants)
    for key in variants[0].varied:
        rest = [repr(variant.varied | {key: None}) for variant in variants]
        distinct = set(zip(rest, (repr(variant.spec) for variant in variants), strict=True))
        if unchanged or len(distinct) == len(set(rest)) < len(variants):
            yield key


def _experiment(top: Keys, name: str) -> Experiment:
    entries, where = top["experiments"], f"experiments.{name}"
    entry = inherited(entries, name)
    variants = [_variant(top, entry, entries[name], where)]
    for combinations in variations(entry.get("vary"), f"{where}.vary"):
        base = variants[0].spec
        found = [_varied(top, entry, base.corpus, each, f"{where}.vary") for each in combinations]
        if idle := ", ".join(_idle_keys(base, found)):
            raise UserError(f"{where}.vary: these values of {idle} change nothing in {name}.")
        variants += found
    return Experiment(id=name, extends=entries[name].get("extends"), variants=variants)


def resolve(values: Keys) -> Config:
    """The parameters, or a message that names the keys at fault."""
    if values.keys() & {"study", "ablations"}:
        raise UserError("`study` and `ablations` are now experiments: run `paraphrase migrate`.")
    sections = validate(Sections, values)
    experiments, problems = {}, []
    for name in sections.experiments:
        try:
            experiments[name] = _experiment(values, name)
        except UserError as error:
            problems += str(error).splitlines()
    if problems:
        raise UserError("\n".join(dict.fromkeys(problems)))
    for experiment in experiments.values():
        first = experiment.variants[0]
        if experiment.extends and not first.description:
            changes = spelled(first.spec.differences(experiments[experiment.extends].spec))
            first.description = f"As {experiment.extends}" + (changes and f", with {changes}")
    return Config(sections, experiments)


def load_config(path: Path = PARAMS) -> Config:
    return resolve(read_params(path))
