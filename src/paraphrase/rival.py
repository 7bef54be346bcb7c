"""An entry of `transfer`."""

from pathlib import PurePath
from typing import Any

from pydantic import Field, field_validator, model_validator

from paraphrase.corpus.settings import CorpusSettings
from paraphrase.detector.locate import GENERAL
from paraphrase.entries import SOURCES
from paraphrase.settings import Settings

_TABLES = "csv tsv txt json jsonl ndjson parquet pq xlsx xls xlsm xlsb ods gz"


class Rival(Settings):
    """A detector's file, `general`, or a file of predictions. Text alone stands for `file`."""

    file: str
    corpus: CorpusSettings | None = None
    """Whose test pairs it is scored on, if not those of the top-level section."""

    description: str = ""
    code: list[str] = Field(default_factory=list)
    trust: list[str] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _path_alone(cls, given: Any) -> Any:
        return {"file": given} if isinstance(given, str) else given

    @field_validator("corpus", mode="before")
    @classmethod
    def _says_which(cls, given: Any) -> Any:
        if isinstance(given, str) or (isinstance(given, dict) and not given.keys() & SOURCES):
            raise ValueError("say which, as in {name: pan}, or by `file`, or `train` and `test`")
        return given

    @property
    def is_general(self) -> bool:
        return self.file == GENERAL

    @property
    def is_table(self) -> bool:
        return PurePath(self.file).suffix[1:].lower() in _TABLES.split()
