"""The parameters of fine-tuning."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, field_validator, model_validator

from paraphrase.models import readers
from paraphrase.models.frozen import Precision
from paraphrase.resources import hub
from paraphrase.resources.locate import local
from paraphrase.settings import Settings

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-base"
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]


class Recipe(Settings):
    model: str = DEFAULT_MODEL
    revision: str | None = None
    seeds: list[NonNegativeInt] = Field(default=[1, 2, 3], min_length=1)
    epochs: int = Field(default=2, ge=1)
    rate: float = Field(default=3e-5, gt=0, le=1)
    batch: int = Field(default=16, ge=1)
    max_tokens: int = Field(default=256, ge=16)
    held_out: float = Field(default=0.1, gt=0, le=0.5)
    precision: Literal["auto", "float32", "bfloat16"] = "auto"

    top_layers: int | None = Field(default=None, ge=1)
    """How many layers are trained, if not all. Those below read each pair once."""

    frozen_precision: Precision = "float32"
    """That of the layers below."""

    layer_decay: float = Field(default=1, gt=0, le=1)
    """Each layer's rate, as a share of that of the layer above."""

    average: float = Field(default=0, ge=0, le=1)
    """The last share of the steps, whose mean weights take the place of the best epoch's."""

    consistency: float = Field(default=0, ge=0)
    """The weight of a loss on the difference between a pair's two orders."""

    @field_validator("seeds")
    @classmethod
    def _distinct(cls, seeds: list[int]) -> list[int]:
        if len(set(seeds)) < len(seeds):
            raise ValueError("each seed may be listed once")
        return seeds

    def signature(self) -> dict[str, str]:
        return {"fine-tuned model": hub.describe(self.model, self.revision)}


class FineTuning(Recipe):
    """The `finetune` section: one recipe, or the keys that its `members` start from."""

    members: dict[Name, Recipe] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _inherit(cls, given: Any) -> Any:
        if not (isinstance(given, dict) and isinstance(given.get("members"), dict)):
            return given
        shared = {key: value for key, value in given.items() if key != "members"}

        def whole(own: Any) -> Any:
            own = {} if own is None else own
            if not isinstance(own, dict):
                return own
            model = shared.get("model", DEFAULT_MODEL)
            keys = shared | own
            # A revision is that of one model.
            return keys if keys.get("model", model) == model else keys | {"revision": None} | own

        return shared | {"members": {name: whole(own) for name, own in given["members"].items()}}

    def recipes(self) -> dict[str, Recipe]:
        """By name, which is empty for a lone one."""
        return self.members or {"": Recipe(**self.model_dump(exclude={"members"}))}

    def voters(self) -> dict[str, tuple[str, int]]:
        """Each trained model's recipe and seed, by its name in the results."""
        return {
            f"{name}_seed_{seed}".lstrip("_"): (name, seed)
            for name, recipe in self.recipes().items()
            for seed in recipe.seeds
        }

    def files(self) -> list[Path]:
        return [path for recipe in self.recipes().values() for path in local(recipe.model)]

    def readers(self) -> list[readers.Reader]:
        def key(name: str) -> str:
            return f"finetune.members.{name}.model" if name else "finetune.model"

        return [
            readers.cross_encoder(r.model, r.revision, key(name))
            for name, r in self.recipes().items()
        ]

    def signature(self) -> dict[str, str]:
        return {
            f"{title} {name}".strip(): model
            for name, recipe in self.recipes().items()
            for title, model in recipe.signature().items()
        }
