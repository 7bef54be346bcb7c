"""CSV on standard output."""

import csv
import sys
from collections.abc import Iterable

from paraphrase.reporting.spreadsheet import guard


def write_rows(rows: Iterable[Iterable[object]]) -> None:
    cells = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(sys.stdout, lineterminator="\n").writerows(cells)
    sys.stdout.flush()
