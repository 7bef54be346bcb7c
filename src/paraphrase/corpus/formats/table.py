"""What every format gives: column names and a stream of rows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

HEAD = 50  # How many rows are looked at to find the layout.
DPIL_CLASSES = ("P", "NP", "SP")


class Row(NamedTuple):
    place: str  # As a message names it, such as "line 7".
    cells: Sequence[str]
    fault: str | None = None


@dataclass(frozen=True)
class Table:
    format: str
    names: Sequence[str]
    rows: Iterator[Row]
    titles: int = 0  # Rows above the header.
    classes: Sequence[str] | None = None  # Where the format fixes them.
    numbered: dict[str, str] = field(default_factory=dict)  # Classes that also have a number.


def as_text(value: object) -> str:
    """A typed cell as text. Spreadsheets and pandas store whole numbers as floats.

    A list or an object is no sentence, label or id, so it counts as missing.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict | None) or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")  # Refused later, with its row.
    return str(value)


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if row.fault or any(cell.strip() for cell in row.cells))
