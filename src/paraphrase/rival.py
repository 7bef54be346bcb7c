"""An entry of `transfer`."""

from pathlib import PurePath
from typing import Any

from pydantic import Field, model_validator

from paraphrase.settings import Settings

_TABLES = "csv tsv txt json jsonl ndjson parquet pq xlsx xls xlsm xlsb ods gz"


class Rival(Settings):
    """A detector, or a file of predictions. A path alone stands for its `file`."""

    file: str
    description: str = ""
    code: list[str] = Field(default_factory=list)
    trust: list[str] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _path_alone(cls, given: Any) -> Any:
        return {"file": given} if isinstance(given, str) else given

    @property
    def is_table(self) -> bool:
        return PurePath(self.file).suffix[1:].lower() in _TABLES.split()
