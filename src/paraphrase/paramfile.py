"""Reading `params.yaml`, with messages that name the key at fault."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from ruamel.yaml import YAML, YAMLError

from paraphrase.errors import UserError, nearest

T = TypeVar("T")
Seed = Annotated[int, Field(ge=0, lt=2**31, strict=True)]
PARAMS = Path("params.yaml")
_adapter: Any = cache(TypeAdapter)


class BadKeys(UserError):
    """Each line starts with a key, to which an enclosing section adds its own."""


def _describe(problem: Any, prefix: str) -> str:
    # Pydantic adds a union's branches to the location; they are no keys of the file.
    keys = [str(key) for key in problem["loc"] if not re.search(r"\[|^constrained-", str(key))]
    where = ".".join([prefix, *keys]).strip(".") or "top level"
    if problem["type"] == "missing":
        return f"{where}: this key is missing."
    if isinstance(inner := problem.get("ctx", {}).get("error"), BadKeys):
        lines = (f"{where}.{line}".replace(".top level", "") for line in str(inner).splitlines())
        return "\n".join(lines)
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
        return _adapter(model).validate_python(value)
    except ValidationError as error:
        raise BadKeys("\n".join(_describe(p, key) for p in error.errors())) from None


def read_params(path: Path = PARAMS) -> dict[str, Any]:
    try:
        values = YAML(typ="safe").load(path)  # YAML 1.2, as DVC reads it.
    except FileNotFoundError:
        raise UserError(
            f"There is no {path}. Work in a pipeline's folder, or make one with "
            "`paraphrase init DIR`."
        ) from None
    except YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(values, dict):
        raise UserError(f"{path} must hold sections such as `corpus:` and `experiments:`.")
    return values


def write_params(values: Any, path: Path) -> None:
    yaml = YAML()
    yaml.width = 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.ignore_aliases = lambda data: True
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    with path.open("wb") as file:
        yaml.dump(values, file)
