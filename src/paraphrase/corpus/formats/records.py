"""Records with named fields as a table, for JSON and Parquet."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from paraphrase.corpus.columns import is_header
from paraphrase.corpus.formats.table import HEAD, Row, Table, as_text
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

Record = tuple[str, Any]  # Its place, and what should be a mapping.


def from_records(format: str, records: Iterable[Record], settings: ReadSettings) -> Table:
    records = iter(records)
    head = list(islice(records, HEAD))
    if not head:
        raise UserError("it holds no pairs.")
    if not _names(head):
        raise UserError(f"{head[0][0]} is not an object with named fields, one for each sentence.")
    if not is_flat(_names(head), settings):
        head, records = list(map(_unnested, head)), map(_unnested, records)
    names = _names(head)
    return Table(format, names, (_row(*record, names) for record in chain(head, records)))


def is_flat(names: list[str], settings: ReadSettings) -> bool:
    """Whether these fields are enough, with no need for those nested in them."""
    dotted = (name for name in (settings.label, settings.id) if name and "." in name)
    return is_header(names, settings) and set(dotted) <= set(names)


def _names(head: list[Record]) -> list[str]:
    return list(dict.fromkeys(name for _, one in head if isinstance(one, dict) for name in one))


def _unnested(record: Record) -> Record:
    place, value = record
    return place, dict(_fields(value, "")) if isinstance(value, dict) else value


def _fields(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    """Hugging Face's Quora has `questions: {text: [a, b]}`, which gives `text1` and `text2`."""
    for name, inner in value.items():
        if isinstance(inner, dict):
            yield from _fields(inner, f"{prefix}{name}.")
        elif not isinstance(inner, list):
            yield prefix + name, inner
        elif len(inner) == 2:
            yield from ((f"{name.removesuffix('s')}{n}", one) for n, one in enumerate(inner, 1))


def _row(place: str, record: Any, names: list[str]) -> Row:
    if not isinstance(record, dict):
        return Row(place, [], "it is not a JSON object.")
    return Row(place, [as_text(record.get(name)) for name in names])
