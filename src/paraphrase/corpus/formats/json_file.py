"""JSON: an object on each line, an array of objects, or a table as pandas writes it."""

import json
from collections.abc import Iterator
from itertools import islice, starmap
from pathlib import Path
from typing import Any

from paraphrase.corpus.columns import is_header
from paraphrase.corpus.formats.grid import from_grid
from paraphrase.corpus.formats.records import Record, from_records
from paraphrase.corpus.formats.stream import lines
from paraphrase.corpus.formats.table import HEAD, Row, Table, as_text
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

# Numbers stay as they are written; NaN is how pandas and Python write a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def read(path: Path, settings: ReadSettings) -> Table:
    """The content tells lines from a document, since `.json` is the suffix of both."""
    start = [record for _, record in islice(_by_line(path, settings.encoding), 2)]
    if start and (len(start) == 1 or start[0] is None):
        try:
            return _document(_DECODER.decode("".join(lines(path, settings.encoding))), settings)
        except RecursionError:
            raise UserError("it is nested too deeply to be a table of pairs.") from None
        except json.JSONDecodeError as error:
            if not _has_lines(path, settings.encoding):
                raise UserError(
                    f"line {error.lineno}, column {error.colno} is malformed JSON: {error.msg}."
                ) from None
    if start and isinstance(start[0], list):
        rows = starmap(_as_row, _by_line(path, settings.encoding))
        return from_grid("JSON Lines", rows, settings)
    return from_records("JSON Lines", _by_line(path, settings.encoding), settings)


def _has_lines(path: Path, encoding: str) -> bool:
    """Whether most of the first lines are objects, so that the others are just bad rows."""
    head = [isinstance(record, dict) for _, record in islice(_by_line(path, encoding), HEAD)]
    return 2 * sum(head) >= len(head)


def _by_line(path: Path, encoding: str) -> Iterator[Record]:
    for number, line in enumerate(lines(path, encoding), 1):
        if line.strip():
            try:
                yield f"line {number}", _DECODER.decode(line)
            except (json.JSONDecodeError, RecursionError):
                yield f"line {number}", None


def _document(value: Any, settings: ReadSettings) -> Table:
    items = value
    if isinstance(value, dict):
        one_pair = is_header([key for key in value if isinstance(value[key], str)], settings)
        items = [value] if one_pair else _items(value)
    if not isinstance(items, list):
        raise UserError("it is neither an array nor an object, and so holds no pairs.")
    records = [(f"item {number}", item) for number, item in enumerate(items, 1)]
    if items and all(isinstance(item, list) for item in items):
        return from_grid("JSON", starmap(_as_row, records), settings)
    return from_records("JSON", records, settings)


def _as_row(place: str, cells: Any) -> Row:
    if not isinstance(cells, list):
        return Row(place, [], "it is not a JSON array.")
    return Row(place, list(map(as_text, cells)))


def _items(table: dict[str, Any]) -> list[Any]:
    """The records of an object that wraps their array, or holds them by column or by id."""
    arrays = {key: value for key, value in table.items() if _holds(value, dict | list)}
    if len(arrays) > 1:
        raise UserError(f"each of {', '.join(arrays)} could hold the pairs. Save one on its own.")
    if arrays:
        [rows] = arrays.values()
        if isinstance(names := table.get("columns"), list) and _holds(rows, list):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
        return rows
    columns = list(table.values())
    if _holds(columns, list):
        if len(set(map(len, columns))) > 1:
            raise UserError("its columns are arrays of different lengths.")
        return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]
    if not _holds(columns, dict):
        return [table]
    inner = list(dict.fromkeys(key for column in columns for key in column))
    if _numbered(table) != _numbered(inner):
        by_column = _numbered(inner)
    else:  # The index is not a count, and there are more pairs than columns.
        by_column = len(inner) > len(table)
    return [{n: table[n].get(key) for n in table} for key in inner] if by_column else columns


def _holds(value: Any, kind: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)


def _numbered(keys: Any) -> bool:
    return all(map(str.isdigit, keys))
