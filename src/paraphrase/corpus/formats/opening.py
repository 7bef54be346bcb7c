"""Which reader a file gets, and how several files make one table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from paraphrase.corpus.formats import parallel
from paraphrase.corpus.formats.stream import open_bytes, suffix
from paraphrase.corpus.formats.table import Row, Table
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError
from paraphrase.progress import note

_JSON = (".jsonl", ".ndjson", ".json")
_PARQUET = (".parquet", ".pq")
_WORKBOOKS = (".xlsx", ".xls", ".xlsm", ".xlsb", ".ods")
_TABLES = (*_JSON, *_PARQUET, *_WORKBOOKS, ".xml", ".csv", ".tsv")
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"[^"]*"\s*:')
_SHARD = re.compile(r"-\d{5}-of-(\d{5})")  # As Hugging Face names the parts of a split.


def open_table(paths: Sequence[Path], settings: ReadSettings) -> Table:
    """Several tables are parts of one. Several other files are its columns."""
    for path in paths:
        which = path if len(paths) > 1 else "it"
        if not path.exists():
            raise UserError(f"{which} does not exist. Check the path.")
        if not path.is_file():  # A pipe would not do either, since the start is read twice.
            raise UserError(f"{which} is a folder or a pipe. Give the path of a file.")
    if len(set(map(Path.resolve, paths))) < len(paths):
        raise UserError("one file is given twice.")
    first = paths[0]
    if (shards := _SHARD.search(first.name)) and int(shards[1]) > len(paths):
        note(f"{first.name} is one of {int(shards[1])} parts. List them all to read them all.")
    if len(paths) == 1:
        return _open(first, settings)
    plain = all(suffix(path) == ".tsv" or suffix(path) not in _TABLES for path in paths)
    if plain and parallel.are_columns(paths, settings):
        return parallel.read(paths, settings)
    table = _open(first, settings)
    rows = _joined(table, paths, settings)
    return replace(table, format=f"{table.format}, in {len(paths)} parts", rows=rows)


def _joined(first: Table, paths: Sequence[Path], settings: ReadSettings) -> Iterator[Row]:
    for path in paths:
        try:
            part = first if path is paths[0] else _open(path, settings)
            if list(part.names) != list(first.names):
                raise UserError(f"the columns are not those of {paths[0].name}.")
            yield from (row._replace(place=f"{row.place} of {path.name}") for row in part.rows)
        except UserError as error:
            raise UserError(f"in {path.name}, {error}") from None


def _open(path: Path, settings: ReadSettings) -> Table:
    kind = suffix(path)
    if kind not in _TABLES:  # The files in Hugging Face's cache have no suffix.
        with open_bytes(path) as file:
            start = file.read(200)
        kind = ".pq" if start[:4] == b"PAR1" else ".json" if _JSON_START.match(start) else kind
    if kind in _JSON:
        from paraphrase.corpus.formats.json_file import read
    elif kind in _PARQUET:
        from paraphrase.corpus.formats.parquet import read
    elif kind in _WORKBOOKS:
        from paraphrase.corpus.formats.excel import read
    elif kind == ".xml":
        from paraphrase.corpus.formats.dpil import read
    elif kind in (".zip", ".bz2", ".xz", ".zst", ".tar", ".tgz"):
        raise UserError("it is an archive. Unpack it first.")
    else:
        from paraphrase.corpus.formats.delimited import read
    return read(path, settings)
