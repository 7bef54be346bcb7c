"""Parallel files: each is one column, with a sentence or a label on each line."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path

from paraphrase.corpus.formats.grid import find_header, from_grid
from paraphrase.corpus.formats.stream import lines
from paraphrase.corpus.formats.table import HEAD, Row, Table
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError


def read(paths: Sequence[Path], settings: ReadSettings) -> Table:
    lengths = [_length(path, settings.encoding) for path in paths]
    if len(set(lengths)) > 1:  # Never a bad row, since every pair after it could be wrong.
        counts = ", ".join(f"{p.name} has {n:,}" for p, n in zip(paths, lengths, strict=True))
        raise UserError(f"parallel files need the same number of lines, but {counts}.")
    columns = zip_longest(*(lines(path, settings.encoding) for path in paths), fillvalue="")
    cuts = [-1 if _has_tabs(path, settings.encoding) else 0 for path in paths]

    def cells(parts: Sequence[str]) -> list[str]:
        split = (p.removesuffix("\n").split("\t", n) for p, n in zip(parts, cuts, strict=True))
        return list(chain.from_iterable(split))

    rows = (Row(f"line {number}", cells(parts)) for number, parts in enumerate(columns, 1))
    head = list(islice(rows, HEAD))
    header = settings.header and find_header(head[:1], settings) is not None
    grid = settings.model_copy(update={"header": header})
    return from_grid(f"{len(paths)} parallel files", chain(head, rows), grid)


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        yield from lines(path, encoding)
    except UserError as error:
        raise UserError(f"in {path.name}, {error}") from None


def _length(path: Path, encoding: str) -> int:
    """The number of the last line that holds anything."""
    return max((n for n, line in enumerate(_lines(path, encoding), 1) if line.strip()), default=0)


def _start(path: Path, encoding: str) -> list[str]:
    return [line.strip() for line in islice(_lines(path, encoding), HEAD) if line.strip()]


def _has_tabs(path: Path, encoding: str) -> bool:
    """On every line, as SemEval's files of both sentences have."""
    return all("\t" in line for line in _start(path, encoding) or [""])


def are_columns(paths: Sequence[Path], settings: ReadSettings) -> bool:
    """False for the parts of a table, which start with a header or all hold tabs."""
    first = [Row("", re.split('[\t,;|":]', line)) for line in _start(paths[0], settings.encoding)]
    tables = all(_has_tabs(path, settings.encoding) for path in paths)
    return not tables and find_header(first[:1], settings) is None
