"""The options that say how to read a file of pairs, for every command that takes one."""

import functools
from collections.abc import Callable
from inspect import Parameter, signature
from typing import Annotated, Any, Literal

import typer
from pydantic import ValidationError

from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

# Field of `ReadSettings` → its type on the command line, and its help.
_OPTIONS: dict[str, tuple[Any, str]] = {
    "encoding": (str, "Encoding of a text file, such as cp1252 or utf-16."),
    "sentence1": (str | None, "Column of the first sentence: a name, or a position from 1."),
    "sentence2": (str | None, "Column of the second sentence."),
    "label": (str | None, "Column of the label."),
    "id": (str | None, "Column of the pair's id."),
    "header": (bool, "Whether the file has a row of column names."),
    "sheet": (str | None, "Sheet of a workbook."),
    "delimiter": (str | None, "Character between columns, or the word tab."),
    "quoting": (Literal["auto", "csv", "none"], "Whether quotes enclose fields or are text."),
    "classes": (str | None, "Every valid label, separated by commas."),
    "skip_bad_rows": (bool, "Leave out and count bad rows, instead of stopping."),
}


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's `read: ReadSettings` parameter into one option per setting."""

    @functools.wraps(command)
    def wrapper(*args: Any, **given: Any) -> None:
        read = _settings({name: given.pop(name) for name in _OPTIONS if name in given})
        command(*args, read=read, **given)

    own = signature(command, eval_str=True)
    parameters = [parameter for name, parameter in own.parameters.items() if name != "read"]
    parameters += map(_parameter, _OPTIONS)
    # Typer reads both of these.
    wrapper.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def _parameter(name: str) -> Parameter:
    kind, text = _OPTIONS[name]
    flag = "--header/--no-header" if name == "header" else "--" + name.replace("_", "-")
    option = typer.Option(flag, help=text, rich_help_panel="Reading the file")
    default = ReadSettings.model_fields[name].default
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


def _settings(given: dict[str, Any]) -> ReadSettings:
    if given.get("classes") is not None:
        given["classes"] = given["classes"].split(",")
    try:
        return ReadSettings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise UserError(f"--{first['loc'][0]}: {problem}.") from None
