"""Parquet, a batch of rows at a time, with what Hugging Face records of its labels."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from paraphrase.corpus.columns import label_column
from paraphrase.corpus.formats.records import Record, from_records, is_flat
from paraphrase.corpus.formats.stream import open_seekable
from paraphrase.corpus.formats.table import Table, filled
from paraphrase.corpus.labels import same_label, zero_is_the_paraphrase
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError


def read(path: Path, settings: ReadSettings) -> Table:
    classes: dict[str, dict[int, str]] = {}
    table = from_records("Parquet", _records(path, settings, classes), settings)
    numbered = {str(n): name for names in classes.values() for n, name in names.items()}
    return replace(table, rows=filled(table.rows), numbered=numbered)


def _records(
    path: Path, settings: ReadSettings, classes: dict[str, dict[int, str]]
) -> Iterator[Record]:
    """Before the first record, it puts the names of the label's classes in `classes`."""
    number = 0
    with open_seekable(path) as source:
        try:
            # Without these two arguments, whole row groups are held in memory.
            file = pq.ParquetFile(source, pre_buffer=False, buffer_size=1 << 20)
            flat = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
            wanted = flat if is_flat(flat, settings) else None
            classes |= _class_names(file.schema_arrow, flat, settings)
            for batch in file.iter_batches(batch_size=1024, columns=wanted, use_threads=False):
                for record in batch.to_pylist():
                    number += 1
                    for column, names in classes.items():
                        record[column] = names.get(record[column], record[column])
                    yield f"row {number}", record
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise UserError(
                f"it is damaged, or is not Parquet. Export it again. ({error})"
            ) from None


def _class_names(
    schema: pa.Schema, flat: list[str], settings: ReadSettings
) -> dict[str, dict[int, str]]:
    """The names of a `ClassLabel`'s numbers, unless 1 is the paraphrase or options use numbers."""
    try:
        column = flat[label_column(flat, settings)]  # type: ignore[index]
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        names = list(map(str, features[column]["names"]))
    except (TypeError, KeyError, ValueError):  # There is no such column, or no such record.
        return {}
    given = [*(settings.classes or ()), *settings.leave_out, *chain(*settings.merge.values())]
    by_name = any(same_label(one, name) for one in given for name in names)
    by_number = settings.thresholds or any(one[:1].isdigit() for one in given)
    needed = len(names) != 2 or zero_is_the_paraphrase(names)
    return {column: dict(enumerate(names))} if by_name or (needed and not by_number) else {}
