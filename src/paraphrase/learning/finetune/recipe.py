"""The parameters of fine-tuning."""

from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, field_validator

from paraphrase.models import readers
from paraphrase.resources import hub
from paraphrase.resources.locate import local
from paraphrase.settings import Settings


class Recipe(Settings):
    model: str = "cross-encoder/nli-deberta-v3-base"
    revision: str | None = None
    seeds: list[NonNegativeInt] = Field(default=[1, 2, 3], min_length=1)
    epochs: int = Field(default=2, ge=1)
    rate: float = Field(default=3e-5, gt=0, le=1)
    batch: int = Field(default=16, ge=1)
    max_tokens: int = Field(default=256, ge=16)
    held_out: float = Field(default=0.1, gt=0, le=0.5)
    precision: Literal["auto", "float32", "bfloat16"] = "auto"

    @field_validator("seeds")
    @classmethod
    def _distinct(cls, seeds: list[int]) -> list[int]:
        if len(set(seeds)) < len(seeds):
            raise ValueError("each seed may be listed once")
        return seeds

    def files(self) -> list[Path]:
        return local(self.model)

    def readers(self) -> list[readers.Reader]:
        return [readers.cross_encoder(self.model, self.revision, "finetune.model")]

    def signature(self) -> dict[str, str]:
        return {"fine-tuned model": hub.describe(self.model, self.revision)}
