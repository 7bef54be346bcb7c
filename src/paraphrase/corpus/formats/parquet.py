"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from paraphrase.corpus.formats.table import Row, Table, as_text, filled
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError


def read(path: Path, settings: ReadSettings) -> Table:
    try:
        # Without these two arguments, whole row groups are held in memory.
        file = pq.ParquetFile(path, pre_buffer=False, buffer_size=1 << 20)
    except pa.ArrowException as error:
        raise _damaged(error) from None
    names = [field.name for field in file.schema_arrow if not pa.types.is_nested(field.type)]
    return Table("Parquet", names, filled(_rows(file, names)))


def _rows(file: pq.ParquetFile, names: list[str]) -> Iterator[Row]:
    number = 0
    try:
        with file:
            for batch in file.iter_batches(batch_size=2048, columns=names, use_threads=False):
                for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    number += 1
                    yield Row(f"row {number}", [as_text(value) for value in values])
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise _damaged(error) from None


def _damaged(error: Exception) -> UserError:
    return UserError(f"it is damaged, or is not Parquet. Export it again. ({error})")
