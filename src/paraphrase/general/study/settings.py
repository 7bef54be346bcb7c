"""The study's `params.yaml`, and the files that its stages hand on."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError
from paraphrase.paramfile import Seed
from paraphrase.resources.locate import find
from paraphrase.settings import Settings

DATA = Path("data")
KNOWN, TESTS = DATA / "known.parquet", DATA / "tests.parquet"
STATES, READINGS = DATA / "states.npy", DATA / "readings.npz"
HELD_OUT, SCORED = DATA / "held_out.parquet", DATA / "scored.parquet"
ANSWERS = DATA / "answers.parquet"


class Source(Settings):
    paths: list[str]
    read: ReadSettings = ReadSettings()
    sample: PositiveInt | None = None


class Sets(Settings):
    folders: list[str]
    train: dict[str, Source]
    development: dict[str, Source]
    test: dict[str, Source]

    def find(self, name: str) -> Path:
        if path := find([name], [".", *self.folders]):
            return path
        raise UserError(
            f"Cannot find {name} in {' or '.join(self.folders)}. docs/general.md says where to "
            "get it."
        )


class Recipe(Settings):
    file: Path
    units: PositiveInt
    members: int = Field(ge=2)
    epochs: PositiveInt
    rate: PositiveFloat
    decay: NonNegativeFloat
    dropout: Annotated[float, Field(ge=0, lt=1)]
    weights: dict[str, NonNegativeFloat]
    near_misses: dict[str, Annotated[float, Field(ge=0, lt=0.5)]]
    margin: float


class Study(Settings):
    seed: Seed
    sets: Sets
    layers: list[Annotated[int, Field(ge=1, le=11)]] = Field(min_length=1)
    head: Recipe
    answers: str
    reports: Path
