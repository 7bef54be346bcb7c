"""The base of every parameter model."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, model_validator

from paraphrase.errors import nearest

if TYPE_CHECKING:
    from paraphrase.models.readers import Reader


class Settings(BaseModel):
    """A section of `params.yaml`. Unknown keys are refused; an empty section takes the defaults."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        ser_json_inf_nan="constants",  # A classifier's setting may be infinite.
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict) and cls.model_config["extra"] == "forbid":
            for key in given:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key '{key}'. {nearest(key, cls.model_fields)}")
        return {} if given is None else given

    def files(self) -> list[Path]:
        """The local files and folders that these settings name."""
        return []

    def fetch(self) -> None:
        """Download and check what these settings name, once, before workers start."""

    def readers(self) -> list["Reader"]:
        """The models and word lists in these settings that read only some languages."""
        return []

    def signature(self) -> dict[str, str]:
        """The models that these settings name, each with its version or checksum."""
        return {}


def one_of(choices: Collection[str]) -> AfterValidator:
    def known(name: str) -> str:
        if name not in choices:
            raise ValueError(f"'{name}' is not known. {nearest(name, choices)}")
        return name

    return AfterValidator(known)


def no_repeats(names: list[str]) -> list[str]:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"'{name}' is listed twice")
    return names


def dotted(section: dict[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested mappings, under a key such as `preprocess.english.stem`."""
    for key, value in section.items():
        if isinstance(value, dict) and value:
            yield from dotted(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def rewritten(value: Any, change: Callable[[str], str]) -> Any:
    """Nested mappings and lists, with `change` applied to each value that is text."""
    if isinstance(value, dict):
        return {key: rewritten(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [rewritten(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value
