"""The parts of a document, whatever its format. All their text is plain: writers escape it."""

import csv
import io
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple
from urllib.parse import quote

from paraphrase.reporting.spreadsheet import guard

MISSING = "–"


class Estimate(NamedTuple):
    """A value and its interval: one cell for readers, three columns in CSV."""

    value: float
    low: float = math.nan
    high: float = math.nan


class PValue(float):
    """Shown to three decimals, or as "<0.001"."""


class Leaky(float):
    """A cross-validation score from folds that leak. Every format flags it."""

    WARNING = (
        "Scores marked LEAKY are wrong on purpose, and are not results: augmented copies cross "
        "the folds, so a model is validated on near-duplicates of its training rows."
    )


class Cell(NamedTuple):
    """As it is shown."""

    text: str
    interval: str
    bold: bool


@dataclass
class Heading:
    text: str
    level: int


@dataclass
class Paragraph:
    text: str
    prominent: bool = False


@dataclass
class Bullets:
    items: list[str]


@dataclass
class Table:
    name: str
    caption: str
    rows: list[dict[str, Any]]
    digits: int | Mapping[str, int] = 2
    bold: Collection[tuple[int, str]] = ()
    """Cells, by row and column."""

    unshown: Collection[str] = ()
    """Columns that only the CSV file has."""

    def _all_columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))

    @property
    def columns(self) -> list[str]:
        return [column for column in self._all_columns() if column not in self.unshown]

    @property
    def leaky(self) -> bool:
        return any(isinstance(value, Leaky) for row in self.rows for value in row.values())

    def numeric(self) -> list[bool]:
        """For each column, whether it holds no text."""
        return [not any(isinstance(row.get(c), str) for row in self.rows) for c in self.columns]

    def cells(self) -> list[list[Cell]]:
        columns = self.columns
        return [
            [Cell(*_shown(row.get(c), self._digits(c)), (n, c) in self.bold) for c in columns]
            for n, row in enumerate(self.rows)
        ]

    def csv(self) -> str:
        columns = []
        for name in self._all_columns():
            values, digits = [row.get(name) for row in self.rows], max(4, self._digits(name))
            parts, kinds = {name: values}, set(map(type, values))
            if Estimate in kinds:
                bounded = (v if isinstance(v, Estimate) else (v, None, None) for v in values)
                titles = (name, f"{name} low", f"{name} high")
                parts = dict(zip(titles, map(list, zip(*bounded, strict=True)), strict=True))
            if Leaky in kinds:
                parts[f"{name} warning"] = ["LEAKY" * isinstance(v, Leaky) for v in values]
            columns += [[_stored(v, digits) for v in (title, *own)] for title, own in parts.items()]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(zip(*columns, strict=True))
        return text.getvalue()

    def _digits(self, column: str) -> int:
        return self.digits if isinstance(self.digits, int) else self.digits.get(column, 2)


@dataclass
class Picture:
    png: bytes = b""
    pdf: bytes = b""


@dataclass
class Figure:
    name: str
    caption: str
    picture: Picture = field(default_factory=Picture)
    """Empty until the document draws its figures."""


@dataclass
class Details:
    summary: str
    blocks: list["Block"] = field(default_factory=list)


Block = Heading | Paragraph | Bullets | Table | Figure | Details


def file_name(name: str, suffix: str) -> str:
    """A name that stays inside its folder, whatever an experiment is called."""
    return f"{quote(name, safe='')}.{suffix}"


def link(folder: str, name: str, suffix: str) -> str:
    return f"{folder}/{quote(file_name(name, suffix))}"


def decimal(value: float, digits: int = 2) -> str:
    # Adding zero turns -0.0 into 0.0.
    return MISSING if math.isnan(value) else f"{round(value, digits) + 0.0:.{digits}f}"


def _shown(value: Any, digits: int) -> tuple[str, str]:
    if isinstance(value, Estimate):
        bounds = f"[{decimal(value.low, digits)}, {decimal(value.high, digits)}]"
        return decimal(value.value, digits), "" if math.isnan(value.low) else bounds
    if isinstance(value, PValue):
        return "<0.001" if value < 0.001 else decimal(value, 3), ""
    if isinstance(value, Real) and not isinstance(value, Integral):
        return decimal(float(value), digits) + " LEAKY" * isinstance(value, Leaky), ""
    return MISSING if value is None else str(value), ""


def _stored(value: Any, digits: int) -> str:
    if isinstance(value, str):
        return guard(value)
    if isinstance(value, PValue):
        return f"{value:.6g}"
    if isinstance(value, float) or (isinstance(value, Real) and not isinstance(value, Integral)):
        return "" if math.isnan(value) else decimal(float(value), digits)
    return "" if value is None else guard(str(value))
