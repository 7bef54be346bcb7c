"""A job is one distinct piece of a stage's work. A stage's plan file lists its jobs."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from paraphrase.digests import short_digest
from paraphrase.fingerprint import fingerprint
from paraphrase.memo import Memo, versions
from paraphrase.settings import Settings
from paraphrase.stages.layout import OWN_STAGE, write_json


class BaseJob(Settings):
    @cached_property
    def key(self) -> str:
        """The name of its files, by which later jobs refer to it."""
        return short_digest(self.model_dump(mode="json"))

    def sections(self) -> list[Settings]:
        """Those of its settings that can name a file or a model."""
        return []

    def modules(self) -> list[str]:
        """The code that its settings bring in, beside the stage's own."""
        return []


def module_of(stage: str) -> str:
    return f"paraphrase.stages.{'features' if stage in (*OWN_STAGE, 'other_features') else stage}"


def stamp(module: str, jobs: Sequence[BaseJob], memo: Memo) -> dict[str, Any]:
    """All that the jobs' results depend on, beside their settings and their input data."""
    if not jobs:
        return {}
    code = fingerprint([module, *(name for job in jobs for name in job.modules())], memo.parsed)
    sections = {repr(section): section for job in jobs for section in job.sections()}
    return {**code._asdict(), "models and files": versions(sections.values())}


def write_index(folder: Path, jobs: Sequence[BaseJob]) -> None:
    """For a reader: which settings each file's name stands for."""
    write_json(folder / "index.json", {job.key: job.model_dump(mode="json") for job in jobs})
