"""The options that say how to read a file of pairs, for every command that takes one."""

import functools
import re
from collections.abc import Callable
from inspect import Parameter, signature
from pathlib import Path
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
    "ragged": (bool, "Accept rows that have more or fewer columns at the end."),
    "classes": (str | None, "Every valid label, separated by commas."),
    "merge": (list[str] | None, "Labels to make one class of, as CLASS=a,b. Repeat it for more."),
    "leave_out": (list[str] | None, "Labels whose pairs are left out, as a,b or as a range 2..3."),
    "thresholds": (str | None, "Where to cut graded scores into classes, such as 3 or 2,4."),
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
    field = ReadSettings.model_fields[name]
    default = None if field.default_factory else field.default
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


def _settings(given: dict[str, Any]) -> ReadSettings:
    given = {name: value for name, value in given.items() if value is not None}
    given |= {name: _listed([given[name]]) for name in given.keys() & {"classes", "thresholds"}}
    merged: dict[str, list[str]] = {}
    for rule in given.get("merge", []):
        name, equals, labels = rule.partition("=")
        if not equals:
            raise UserError(f"--merge: write '{rule}' as CLASS=label,label.")
        merged.setdefault(name.strip(), []).extend(_listed([labels]))
    given |= {"merge": merged, "leave_out": _listed(given.get("leave_out", []))}
    try:
        return ReadSettings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise UserError(f"--{str(first['loc'][0]).replace('_', '-')}: {problem}.") from None


def _listed(texts: list[str]) -> list[str]:
    """Split at commas, but for those in brackets, as in the label `(3, 2)`."""
    return [one.strip() for text in texts for one in re.split(r",(?![^(\[]*[)\]])", text)]


def _at_home(name: str) -> Path:
    """The shell leaves a `~` after a comma."""
    return Path(name).expanduser() if name.startswith("~/") else Path(name)


def as_files(*given: Path) -> list[Path]:
    """Each is a file, several with commas between them, or a pattern such as `train-*.parquet`."""
    found = []
    for path in given:
        parts = [path] if path.exists() else map(_at_home, str(path).split(","))
        for part in parts:
            matches = sorted(part.parent.glob(part.name)) if "*" in part.name else []
            found += matches or [part]
    return found
