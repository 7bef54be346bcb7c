"""What a saved detector says about itself."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Self

from pydantic import BaseModel, Field

from paraphrase.features.base import State
from paraphrase.features.entailment import Entailment
from paraphrase.features.own import Found, Own
from paraphrase.features.registry import Families
from paraphrase.features.spec import FeatureSpec
from paraphrase.learning.finetune.recipe import FineTuning, Recipe
from paraphrase.learning.vote import Vote
from paraphrase.models.frozen import usable
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.resources.locate import local
from paraphrase.settings import Settings
from paraphrase.spec import Spec
from paraphrase.text.settings import PreprocessSettings
from paraphrase.usercode import Code

FORMAT = 2


class Steps(Settings):
    text: PreprocessSettings
    parse: ParserSettings = Field(default_factory=ParserSettings)
    embedding: EncoderSettings = Field(default_factory=EncoderSettings)


class Manifest(BaseModel):
    format: int = FORMAT
    experiment: str
    classes: list[str]
    positive: str
    scripts: list[str]
    """The writing systems of its training pairs."""

    signature: dict[str, str]
    symmetric: bool
    steps: Steps
    families: Families
    states: dict[str, State]
    typical: dict[str, float]
    """Each feature that the classifiers read, in order, with its training median."""

    vote: Vote
    finetune: FineTuning | None
    outside: dict[str, str] = {}
    """Local models too large to carry: each one's checksum, by its path."""

    code: dict[str, Code] = {}
    """Of the voters that are a user's own."""

    def own(self) -> list[Found]:
        return [family.found for family in self.families.values() if isinstance(family, Own)]

    def all_code(self) -> list[Code]:
        return [*(found.code for found in self.own()), *self.code.values()]

    def with_code(self, change: Callable[[Code], Code]) -> Self:
        families = {
            name: family.with_code(change(family.found.code)) if isinstance(family, Own) else family
            for name, family in self.families.items()
        }
        code = {name: change(code) for name, code in self.code.items()}
        return self.model_copy(update={"families": families, "code": code})

    def uses_int8(self) -> bool:
        recipes = self.finetune.recipes().values() if self.finetune else ()
        frozen = [recipe.frozen_precision for recipe in recipes if recipe.top_layers]
        frozen += [each.precision for each in self.families.values() if type(each) is Entailment]
        return "int8" in frozen

    def features(self) -> FeatureSpec:
        return FeatureSpec(
            preprocess=self.steps.text,
            parser=self.steps.parse,
            encoder=self.steps.embedding,
            features=self.families,
            symmetric=self.symmetric,
        )


def migrated(values: dict[str, Any]) -> dict[str, Any]:
    """A stored manifest's values, in the current format."""
    if values["format"] == 1:  # Its classifiers must go on seeing text as they did in training.
        values = deepcopy(values) | {"format": 2}
        values["steps"]["text"]["segment"] = False
        values["families"].get("mismatch", {})["literal"] = True
    return values


def _pinned(section: Any) -> Any:
    """With the precision that ran, and a Hugging Face model's commit in place of any branch."""
    if isinstance(section, Entailment | Recipe):
        key = "precision" if isinstance(section, Entailment) else "frozen_precision"
        section = section.model_copy(update={key: usable(getattr(section, key))})
    if isinstance(section, Own) or not hasattr(section, "revision") or local(section.model):
        return section
    commits = [name.rpartition("@")[2] for name in section.signature().values() if "@" in name]
    return section.model_copy(update={"revision": commits[0]}) if commits else section


def _pinned_recipes(tuning: FineTuning | None) -> FineTuning | None:
    if not (tuning and tuning.members):
        return _pinned(tuning)
    members = {name: _pinned(recipe) for name, recipe in tuning.members.items()}
    return tuning.model_copy(update={"members": members})


def fields_for(spec: Spec, voters: list[str]) -> dict[str, Any]:
    """The part of a manifest that an experiment's specification gives."""
    text = spec.preprocess
    if text.language == "hi" and text.hindi.synonyms:  # Named, so that the detector carries it.
        hindi = text.hindi.model_copy(update={"wordnet_file": str(text.hindi.require_wordnet())})
        text = text.model_copy(update={"hindi": hindi})
    return {
        "symmetric": spec.symmetric or bool(spec.finetune),
        "steps": Steps(text=text, parse=spec.parser, embedding=_pinned(spec.encoder)),
        "families": {name: _pinned(family) for name, family in spec.features.items()},
        "finetune": _pinned_recipes(spec.finetune),
        "code": {name: code for name, code in spec.code.items() if name in voters},
    }
