"""The `corpus:` section: which pairs to use, and how to read them."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from paraphrase.corpus import known
from paraphrase.corpus.catalogue import KNOWN
from paraphrase.resources.locate import user_path
from paraphrase.settings import Settings, one_of


def _as_text(given: Any) -> Any:
    return str(given) if isinstance(given, int | float) else given


# YAML reads an unquoted column number or label as a number or a boolean.
Name = Annotated[str, Field(min_length=1), BeforeValidator(_as_text)]
_listed = BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])
Labels = Annotated[list[Annotated[str, BeforeValidator(_as_text)]], _listed]
Files = Name | Annotated[list[Name], Field(min_length=1)]
"""One file, the parts of one table, or parallel files with a column each."""


def paths_of(files: str | list[str] | None) -> list[Path]:
    return list(map(user_path, [files] if isinstance(files, str) else files or []))


def option(name: str) -> str:
    """A reading option as a message names it, since commands and the pipeline share the reader."""
    flag = "--no-header" if name == "header" else "--" + name.replace("_", "-")
    return f"{flag} (corpus.read.{name} in params.yaml)"


class ReadSettings(Settings):
    """How to read one file. A column is given by its name, or by its position from 1."""

    encoding: str = "utf-8"
    sentence1: Name | None = None
    sentence2: Name | None = None
    label: Name | None = None
    id: Name | None = None
    header: bool = True
    sheet: Name | None = None
    delimiter: str | None = None
    quoting: Literal["auto", "csv", "none"] = "auto"
    ragged: bool = False
    classes: list[Name] | None = Field(default=None, min_length=2)
    merge: dict[Name, Labels] = Field(default_factory=dict)
    leave_out: Labels = Field(default_factory=list)
    thresholds: Annotated[list[float], _listed] = Field(default_factory=list)
    skip_bad_rows: bool = False

    @field_validator("encoding")
    @classmethod
    def _text_encoding(cls, name: str) -> str:
        try:
            "a".encode(name)
        except (LookupError, UnicodeError):
            raise ValueError(
                f"'{name}' is not a text encoding. Common ones are utf-8, utf-16 and cp1252."
            ) from None
        return name

    @field_validator("thresholds")
    @classmethod
    def _rising(cls, given: list[float]) -> list[float]:
        return sorted(set(given))

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, given: str | None) -> str | None:
        if given in ("tab", r"\t"):
            return "\t"
        if given is not None and (len(given) != 1 or given in '"\r\n'):
            raise ValueError("give one character other than a quote, or the word tab.")
        return given


class CorpusSettings(Settings):
    """One of: a known `name`, `train` and `test`, or a `file` to split. None of them means MSRP."""

    name: Annotated[str, one_of(KNOWN)] | None = None
    train: Files | None = None
    test: Files | None = None
    file: Files | None = None
    test_share: float = Field(default=0.3, gt=0, lt=1)
    validation: Files | None = None
    train_share: float = Field(default=1.0, gt=0, le=1)
    positive: Name | None = None
    folders: list[str] = Field(default=["data/raw", "../shared/data"])
    read: ReadSettings = ReadSettings()

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.file and (self.train or self.test):
            raise ValueError("give either 'file', or 'train' and 'test', not both.")
        if bool(self.train) != bool(self.test):
            raise ValueError(
                "'train' and 'test' go together. To split one file, give it as 'file'."
            )
        if self.name and (self.file or self.train):
            raise ValueError(
                f"'name' is {self.name}, but files are given too. Set 'name' to null to use them."
            )
        if self.known_name and not self.validation and self.read != ReadSettings():
            raise ValueError(
                f"'read' describes your own files, and {self.known_name} has a fixed layout. "
                "Give 'file', or 'train' and 'test', or remove the options under 'read'."
            )
        return self

    @property
    def known_name(self) -> str | None:
        """The known corpus that is asked for, or None for the user's own files."""
        return None if self.file or self.train else self.name or "msrp"

    def files(self) -> list[Path]:
        """The files named here, or those of the known corpus that are present."""
        found = known.locate(self.known_name, self.folders) if self.known_name else []
        own = [path for source in self.sources() for path in source]
        return [*filter(None, found), *own, *paths_of(self.validation)]

    def sources(self) -> list[list[Path]]:
        """The user's own files: those of the training and the test pairs, or those to split."""
        return list(map(paths_of, filter(None, (self.train, self.test, self.file))))

    def fetch(self) -> None:
        """Make sure that a known corpus is present, downloading it where that is allowed."""
        if self.known_name:
            known.obtain(self.known_name, self.folders)
