"""What a feature's name and value may be."""

from collections.abc import Collection
from typing import Any

from paraphrase.errors import UserError

TAKEN = ["id", "label", "split", "source", "sentence1", "sentence2"]
TAKEN += ["first_sentence", "second_sentence"]
LARGEST = 3.4e38  # Of a float32, which is what the trees compute in.


def check_name(name: Any, place: str) -> str:
    if not (isinstance(name, str) and name[:1].isalnum()) or "@" in name or name in TAKEN:
        raise UserError(
            f"{place}: {name!r} can't name a feature. A name is text that starts with a letter or "
            f"a digit, has no @, and is none of {', '.join(TAKEN)}."
        )
    return name


def other_names(source: str, names: list[str], first: list[str]) -> str:
    return f"{source} must give the same features for every pair. It gave {first}, then {names}."


def finite(value: Any) -> bool:
    try:
        return not isinstance(value, str | bytes) and abs(float(value)) <= LARGEST
    except (TypeError, ValueError, OverflowError):
        return False


def base_name(column: str, names: Collection[str]) -> str:
    """The feature that a column holds: with more than two classes, `name_2` is one of `name`'s."""
    name, _, number = column.rpartition("_")
    return name if column not in names and name in names and number.isdecimal() else column
