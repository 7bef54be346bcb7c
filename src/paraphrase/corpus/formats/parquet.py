"""Parquet, a batch of rows at a time, with what Hugging Face records of its labels."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from paraphrase.corpus.columns import is_header
from paraphrase.corpus.formats.records import Record, from_records
from paraphrase.corpus.formats.stream import open_seekable
from paraphrase.corpus.formats.table import Table, filled
from paraphrase.corpus.labels import numbers_say_it
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError


def read(path: Path, settings: ReadSettings) -> Table:
    table = from_records("Parquet", _records(path, settings), settings)
    return replace(table, rows=filled(table.rows))


def _records(path: Path, settings: ReadSettings) -> Iterator[Record]:
    number = 0
    with open_seekable(path) as source:
        try:
            # Without these two arguments, whole row groups are held in memory.
            file = pq.ParquetFile(source, pre_buffer=False, buffer_size=1 << 20)
            schema = file.schema_arrow
            flat = [field.name for field in schema if not pa.types.is_nested(field.type)]
            wanted, classes = flat if is_header(flat, settings) else None, _class_names(schema)
            for batch in file.iter_batches(batch_size=1024, columns=wanted, use_threads=False):
                for record in batch.to_pylist():
                    number += 1
                    for column in classes.keys() & record:
                        record[column] = classes[column].get(record[column], record[column])
                    yield f"row {number}", record
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise UserError(
                f"it is damaged, or is not Parquet. Export it again. ({error})"
            ) from None


def _class_names(schema: pa.Schema) -> dict[str, dict[int, str]]:
    """What each number of a `ClassLabel` column stands for. In many, 1 is not the paraphrase."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"].items()
        named = {n: f["names"] for n, f in features if isinstance(f, dict) and "names" in f}
    except (TypeError, KeyError, ValueError, AttributeError):
        return {}
    return {
        column: dict(enumerate(names))
        for column, names in named.items()
        if pa.types.is_integer(schema.field(column).type if column in schema.names else pa.null())
        and not numbers_say_it(list(map(str, names)))
    }
