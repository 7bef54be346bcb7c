"""What every format gives: column names and a stream of rows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from paraphrase.corpus.columns import is_header
from paraphrase.corpus.limits import NOT_TEXT
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError

HEAD = 50  # How many rows are searched for the header.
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


def as_text(value: object) -> str:
    """A typed cell as text. Spreadsheets and pandas store whole numbers as floats."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")  # Refused later, with its row.
    return str(value)


def lines(path: Path, encoding: str) -> Iterator[str]:
    """The lines of a text file, without a byte-order mark and with every line end as LF."""
    problem = (
        f"not {encoding} text. Give the file's encoding, such as cp1252 or utf-16, "
        f"with {option('encoding')}."
    )
    # Escaping bad bytes, only to refuse them, is what gives their line number.
    with path.open(encoding=encoding, errors="surrogateescape") as file:
        try:
            for number, line in enumerate(file, 1):
                if NOT_TEXT.search(line):
                    raise UserError(f"line {number} is {problem}")
                yield line.removeprefix("\ufeff") if number == 1 else line
        except UnicodeError:
            raise UserError(f"it is {problem}") from None


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if row.fault or any(cell.strip() for cell in row.cells))


def find_header(head: Sequence[Row], settings: ReadSettings) -> int | None:
    """The header's place among the first rows. A title may be padded to the table's width."""
    for at, row in enumerate(head):
        if sum(bool(cell.strip()) for cell in row.cells) > 1 and is_header(row.cells, settings):
            return at
    return None


def is_dpil_sheet(head: Sequence[Row]) -> bool:
    """DPIL's labelled test pairs come as two sentences and a class, with no header."""
    return bool(head) and all(
        len(row.cells) == 3 and row.cells[2].strip() in DPIL_CLASSES for row in head
    )


def from_grid(format: str, grid: Iterable[Row], settings: ReadSettings) -> Table:
    """A table from rows of cells, which may start with titles and a header."""
    rows = filled(grid)
    head = list(islice(rows, HEAD))
    if not head:
        raise UserError("it holds no pairs.")
    if not settings.header or is_dpil_sheet(head):
        return Table(f"{format}, no header", _guess_names(head, settings), chain(head, rows))
    at = find_header(head, settings)
    if at is None:  # The fullest row is the likeliest header, for the message that follows.
        at = max(range(len(head)), key=lambda at: sum(map(bool, head[at].cells)))
    return Table(format, head[at].cells, chain(head[at + 1 :], rows), titles=at)


def _guess_names(head: Sequence[Row], settings: ReadSettings) -> list[str]:
    """Columns go by position, unless they are plainly two sentences and perhaps a label."""
    width = len(head[0].cells)
    if settings.sentence1 and settings.sentence2:
        return [str(at + 1) for at in range(width)]
    words = [
        sum(len(row.cells[at].split()) for row in head if at < len(row.cells))
        for at in range(width)
    ]
    if width == 2:
        return ["sentence1", "sentence2"]
    if width == 3 and (words[2] < min(words[:2]) or is_dpil_sheet(head)):
        return ["sentence1", "sentence2", "label"]
    raise UserError(
        f"{head[0].place} has {width} column(s), and there is no header. Give positions from 1 "
        f"with {option('sentence1')}, --sentence2 and, if they are there, --label and --id."
    )
