"""One value per distinct sentence, on disk, so that memory does not grow with the corpus.

The augmented part's store holds only the sentences that the original part's lacks.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from paraphrase.progress import progress
from paraphrase.runtime import Workers, chunks
from paraphrase.stages.common import ORIGINAL, PAIRS, ready, store_path

CHUNK = 500  # Fixed, since a model's rounding depends on which sentences share a batch.


class Store:
    """Reads what `step` found for the sentences of `part`."""

    def __init__(self, step: str, part: str, root: Path = Path()) -> None:
        parts = dict.fromkeys([ORIGINAL, part])
        self._files = [sqlite3.connect(root / store_path(step, part)) for part in parts]

    def get(self, sentence: str) -> Any:
        for file in self._files:
            for (value,) in file.execute("SELECT value FROM found WHERE sentence = ?", [sentence]):
                return value
        return None

    @cached_property
    def about(self) -> dict[str, Any]:
        """The `settings` that made the values, their `signature`, and the `files` they name."""
        return json.loads(self._files[0].execute("SELECT * FROM about").fetchone()[0])


def raw_sentences(part: str) -> Iterable[str]:
    import pyarrow.parquet as pq

    for batch in pq.ParquetFile(PAIRS[part]).iter_batches(columns=["sentence1", "sentence2"]):
        for column in batch.columns:
            yield from column.to_pylist()


def prepared_sentences(part: str, field: str) -> Iterable[str]:
    """The `text` or the `surface` of the part's sentences."""
    texts = Store("text", part)
    return (json.loads(texts.get(raw))[field] for raw in raw_sentences(part))


def fill(
    step: str,
    part: str,
    sentences: Iterable[str],
    work: Callable[[list[str]], tuple[list[Any], int]],
    about: dict[str, Any],
    workers: Workers,
) -> int:
    """Run `work` once on each new sentence. It gives their values and a count, which is summed."""
    new = set(sentences)
    if part != ORIGINAL:
        known = Store(step, ORIGINAL)
        new = {sentence for sentence in new if known.get(sentence) is None}
    batches = list(chunks(sorted(new, key=lambda text: (len(text), text)), CHUNK))
    # Short and long batches alternate, so that the bar's estimate holds from the start.
    batches = [batch for start in range(4) for batch in batches[start::4]]

    path = ready(store_path(step, part))
    path.unlink(missing_ok=True)
    total = 0
    bar = progress(None, step, unit="sentence", total=len(new))
    with closing(sqlite3.connect(path)) as file, file, bar:
        file.execute("PRAGMA journal_mode = OFF")  # DVC discards a stage's unfinished outputs.
        file.execute("CREATE TABLE about (json TEXT)")
        file.execute("CREATE TABLE found (sentence TEXT PRIMARY KEY, value BLOB)")
        file.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])
        for batch, (values, count) in zip(batches, workers.map(work, batches), strict=True):
            file.executemany("INSERT INTO found VALUES (?, ?)", zip(batch, values, strict=True))
            total += count
            bar.update(len(batch))
    return total
