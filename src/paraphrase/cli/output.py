"""CSV, by default on standard output."""

import csv
import sys
from collections.abc import Iterable
from typing import TextIO

from paraphrase.reporting.spreadsheet import guard


def write_rows(rows: Iterable[Iterable[object]], file: TextIO | None = None) -> None:
    cells = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file or sys.stdout, lineterminator="\n").writerows(cells)
    sys.stdout.flush()
