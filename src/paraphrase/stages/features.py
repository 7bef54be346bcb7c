"""Compute one family's features, a chunk of pairs at a time."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from paraphrase.features.base import Family, Need, State
from paraphrase.features.registry import family_class
from paraphrase.paramfile import ParamFile
from paraphrase.progress import progress
from paraphrase.runtime import RuntimeSettings, start_workers
from paraphrase.stages.common import (
    ORIGINAL,
    PAIRS,
    describe,
    features_path,
    ready,
    run,
    skip,
    write_json,
)
from paraphrase.stages.store import Store
from paraphrase.text.sentence import Pair, Parse, Sentence

CHUNK = 250


class Annotations:
    """Sentences as the earlier stages left them."""

    def __init__(self, part: str, needs: set[Need]) -> None:
        self.stores = {step: Store(step, part) for step in ("text", *sorted(needs))}

    def sentence(self, raw: str) -> Sentence:
        import numpy as np

        sentence = Sentence(**json.loads(self.stores["text"].get(raw)))
        if parses := self.stores.get("parse"):
            sentence.parse = Parse(*json.loads(parses.get(sentence.text)))
        if embeddings := self.stores.get("embedding"):
            encoded = getattr(sentence, embeddings.about["settings"]["input"])
            sentence.embedding = np.frombuffer(embeddings.get(encoded), np.float32)
        return sentence

    def pairs(self, rows: Any) -> list[Pair]:
        firsts, seconds = (rows[column].to_pylist() for column in ("sentence1", "sentence2"))
        return [(self.sentence(a), self.sentence(b)) for a, b in zip(firsts, seconds, strict=True)]


def _training_sentences() -> Iterator[Sentence]:
    import pandas as pd

    pairs = pd.read_parquet(PAIRS[ORIGINAL]).query("split == 'train'")
    distinct = dict.fromkeys(pairs[["sentence1", "sentence2"]].to_numpy().ravel())
    yield from map(Annotations(ORIGINAL, set()).sentence, distinct)


def _work(family: Family, state: State, ascii_only: bool, pairs: list[Pair]) -> Any:
    import pyarrow as pa

    from paraphrase.features.table import tabulate

    table = tabulate(family, state, pairs, ascii_only=ascii_only, both_orders=True)
    return pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata()


def main(name: str, part: str) -> None:
    path = features_path(name, part)
    if part == ORIGINAL:
        write_json(path.with_suffix(".json"), None)
    if skip(name, part, path):
        return
    import pyarrow as pa
    import pyarrow.parquet as pq

    params = ParamFile()
    family = params.section(f"features.{name}", family_class(name))
    family.fetch()
    state = family.fit(_training_sentences())
    annotations = Annotations(part, family.needs())
    steps = {step: store.about for step, store in annotations.stores.items()}

    pairs = pq.ParquetFile(PAIRS[part]).read()
    tasks = (annotations.pairs(rows) for rows in pairs.to_batches(CHUNK))
    work = partial(_work, family, state, steps["text"]["ascii_only"])
    tables = []
    runtime = params.section("runtime", RuntimeSettings)
    with (
        start_workers(runtime, share_gpu=family.uses_gpu()) as workers,
        progress(None, name, unit="pair", total=len(pairs)) as bar,
    ):
        for table in workers.map(work, tasks):
            tables.append(table)
            bar.update(len(table))
    table = pa.concat_tables(tables).add_column(0, "id", pairs["id"])
    pq.write_table(table.add_column(0, "split", pairs["split"]), ready(path), use_dictionary=False)

    if part == ORIGINAL:
        about = describe(family, family.signature())
        columns = {"features": list(family.features()), "learned": list(family.learned_features())}
        write_json(path.with_suffix(".json"), {**about, **columns, "state": state, "steps": steps})


if __name__ == "__main__":
    run(main)
