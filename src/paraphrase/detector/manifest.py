"""What a saved detector says about itself."""

from typing import Any

from pydantic import BaseModel

from paraphrase.learning.vote import Vote

FORMAT = 1
Section = dict[str, Any]


class Manifest(BaseModel):
    format: int = FORMAT
    experiment: str
    classes: list[str]
    positive: str
    scripts: list[str]
    """The writing systems of its training pairs."""

    signature: dict[str, str]
    symmetric: bool
    steps: dict[str, Section]
    """The settings of `text`, and of `parse` and `embedding` where a family needs them."""

    families: dict[str, Section]
    states: dict[str, Section]
    typical: dict[str, float]
    """Each feature that the classifiers read, in order, with its training median."""

    vote: Vote
    finetune: Section | None
    outside: dict[str, str] = {}
    """Local models too large to carry: each one's checksum, by its path."""

    def sections(self) -> list[Section]:
        return [*self.steps.values(), *self.families.values(), self.finetune or {}]

    def pretrained_models(self) -> list[str]:
        return [section["model"] for section in self.sections() if "model" in section]
