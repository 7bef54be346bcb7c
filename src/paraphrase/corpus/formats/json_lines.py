"""JSON Lines: one object per pair."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from paraphrase.corpus.formats.table import HEAD, Row, Table, as_text, lines
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

# Numbers stay as they are written; NaN is how pandas and Python write a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)


def read(path: Path, settings: ReadSettings) -> Table:
    records = _records(path, settings.encoding)
    head = list(islice(records, HEAD))
    if not head:
        raise UserError("it holds no pairs.")
    names = list(dict.fromkeys(name for _, record in head for name in record or ()))
    if not names:
        raise UserError(f"{head[0][0]} is not a JSON object. JSON Lines has one object per line.")
    return Table("JSON Lines", names, (_row(*entry, names) for entry in chain(head, records)))


def _records(path: Path, encoding: str) -> Iterator[tuple[str, dict[str, Any] | None]]:
    for number, line in enumerate(lines(path, encoding), 1):
        if line.strip():
            try:
                record = _DECODER.decode(line)
            except (json.JSONDecodeError, RecursionError):
                record = None
            yield f"line {number}", record if isinstance(record, dict) else None


def _row(place: str, record: dict[str, Any] | None, names: list[str]) -> Row:
    if record is None:
        return Row(place, [], "it is not a JSON object.")
    # A list or an object is no sentence, label or id, so it counts as missing.
    values = (record.get(name) for name in names)
    return Row(place, ["" if isinstance(one, list | dict) else as_text(one) for one in values])
