"""Preprocessed pairs as a table: for each of the two sentences, what `Sentence` holds by then."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from paraphrase.text.sentence import Pair, Sentence

FIELDS = {
    "surface": pa.string(),
    "text": pa.string(),
    "senses": pa.list_(pa.list_(pa.int64())),
    "segmented": pa.string(),
}
BLOCK = 20_000  # Pairs held at once, so that memory does not grow with the corpus.


def as_table(pairs: Sequence[Pair]) -> pa.Table:
    columns = {
        f"{field}{side + 1}": pa.array([getattr(pair[side], field) for pair in pairs], kind)
        for side in (0, 1)
        for field, kind in FIELDS.items()
    }
    return pa.table(columns)


def read_pairs(path: Path) -> Iterator[Pair]:
    for batch in pq.ParquetFile(path).iter_batches(BLOCK):
        sides = (map(Sentence, *(batch[f"{f}{n}"].to_pylist() for f in FIELDS)) for n in (1, 2))
        yield from zip(*sides, strict=True)


def training_sentences(path: Path) -> Iterator[Sentence]:
    """Each distinct one once."""
    marks = pq.ParquetFile(path).read(["first1", "first2"]).to_pydict().values()
    for pair, *firsts in zip(read_pairs(path), *marks, strict=True):
        yield from (sentence for sentence, first in zip(pair, firsts, strict=True) if first)


def id_of(path: Path, texts: Any) -> str:
    """That of the first pair with these two sentences, in either order."""
    table = pq.ParquetFile(path).read(["source", "surface1", "surface2"]).to_pydict()
    rows = zip(*table.values(), strict=True)
    return next((source for source, *both in rows if set(both) == set(texts)), "")


def to_bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(table.combine_chunks(), sink, use_dictionary=False)
    return bytes(sink.getvalue())
