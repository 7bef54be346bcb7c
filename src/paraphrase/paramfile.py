"""Reading `params.yaml`, whole or one section at a time."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from ruamel.yaml import YAML, YAMLError

from paraphrase.errors import UserError, nearest

T = TypeVar("T")
Seed = Annotated[int, Field(ge=0, lt=2**31, strict=True)]
PARAMS = Path("params.yaml")


def _describe(problem: Any, prefix: str) -> str:
    # Pydantic adds a union's branches to the location; they are no keys of the file.
    keys = [str(key) for key in problem["loc"] if not re.search(r"\[|^constrained-", str(key))]
    where = ".".join([prefix, *keys]).strip(".") or "top level"
    if problem["type"] == "missing":
        return f"{where}: this key is missing. An empty section, `{{}}`, takes its defaults."
    if problem["type"] == "value_error":
        return f"{where}: {problem['ctx']['error']}"
    if problem["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", problem["ctx"]["expected"])
        if choices:
            return (
                f"{where}: {problem['input']!r} is not known. {nearest(problem['input'], choices)}"
            )
    return f"{where}: {problem['msg']}, not {problem['input']!r}."


def validate(model: type[T], value: Any, key: str = "") -> T:
    """`value` as a `model`, or a message that names each bad key."""
    try:
        return TypeAdapter(model).validate_python(value)
    except ValidationError as error:
        raise UserError("\n".join(_describe(p, key) for p in error.errors())) from None


class ParamFile:
    def __init__(self, path: Path = PARAMS) -> None:
        self.path = path

    @cached_property
    def values(self) -> dict[str, Any]:
        try:
            values = YAML(typ="safe").load(self.path)  # YAML 1.2, as DVC reads it.
        except FileNotFoundError:
            raise UserError(
                f"There is no {self.path}. Work in a pipeline's folder, or make one with "
                "`paraphrase init DIR`."
            ) from None
        except YAMLError as error:
            raise UserError(f"{self.path} is not valid YAML: {error}") from None
        if not isinstance(values, dict):
            raise UserError(f"{self.path} must hold sections such as `corpus:` and `experiments:`.")
        return values

    def section(self, key: str, model: type[T]) -> T:
        """The section at a dotted key. A section that is left out takes its defaults."""
        value: Any = self.values
        for part in key.split("."):
            value = (value or {}).get(part)
        return validate(model, value, key)

    @property
    def seed(self) -> int:
        return self.section("seed", Seed)
