"""Compute a table for each family, under each of its settings, of each set of pairs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from paraphrase.errors import PairError, UserError
from paraphrase.features.base import State
from paraphrase.features.spec import FeatureSpec
from paraphrase.resources.checksum import sha256
from paraphrase.runtime import Workers, chunks
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import CORPORA, FEATURES, PREPROCESSED, features_path, write_json


class Job(BaseJob):
    spec: FeatureSpec
    pairs: str
    training: str
    """Both are jobs of `preprocess`. They differ for augmented copies."""

    both_orders: bool = True
    corpus: str | None = None
    """For features that come with the pairs."""

    @property
    def family(self) -> str:
        return next(iter(self.spec.features))

    def sections(self) -> list[Settings]:
        return self.spec.sections()

    def modules(self) -> list[str]:
        return self.spec.modules()


def _path(key: str) -> Path:
    return PREPROCESSED / f"{key}.parquet"


def _tables(jobs: list[Job], workers: Workers) -> Iterator[tuple[bytes, State]]:
    """For jobs that differ only in their pairs, which share one loading of the models."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from paraphrase.features.featurizer import Featurizer
    from paraphrase.stages import prepared
    from paraphrase.stages.vet import vet

    vet(workers.memo)
    first = jobs[0]
    for section in first.sections():
        section.fetch()
    featurizer = Featurizer(first.spec, workers=workers)
    featurizer.fit(prepared.training_sentences(_path(first.training)))
    pairs = chain.from_iterable(prepared.read_pairs(_path(job.pairs)) for job in jobs)
    blocks = chunks(pairs, prepared.BLOCK)
    try:
        found = (featurizer.tabulate(block, both_orders=first.both_orders) for block in blocks)
        tables = [pa.Table.from_pandas(table, preserve_index=False) for table in found]
    except PairError as error:
        ids = (prepared.id_of(_path(job.pairs), error.pair) for job in jobs)
        raise UserError(error.naming(next(filter(None, ids), ""))) from None
    except pa.ArrowException as error:
        raise UserError(
            f"{first.family}: material must be numbers, text, or lists of those. {error.args[0]}"
        ) from None
    table = pa.concat_tables(
        tables or [pa.table({})], promote_options="permissive"
    ).replace_schema_metadata()
    for job in jobs:
        rows = pq.ParquetFile(_path(job.pairs)).metadata.num_rows
        yield prepared.to_bytes(table[:rows]), featurizer.states[job.family]
        table = table[rows:]


def _given(job: Job, corpus: str) -> bytes:
    """An augmented copy has the numbers of its original."""
    import pandas as pd

    numbers = pd.read_parquet(CORPORA / corpus / "numbers.parquet")
    if job.pairs != job.training:
        sources = pd.read_parquet(_path(job.pairs), columns=["source"])["source"]
        numbers = numbers[numbers["split"] == "train"].set_index("id").loc[sources]
    return numbers[job.spec.columns()].to_parquet(index=False)


def _write(job: Job, table: bytes, state: State) -> None:
    path = features_path(job.family, job.key)
    path.write_bytes(table)
    if job.pairs == job.training:
        write_json(path.with_suffix(".json"), state)


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(FEATURES / stage, jobs)
    missing: dict[str, list[tuple[str, Job]]] = defaultdict(list)
    for job in jobs:
        if job.corpus:
            _write(job, _given(job, job.corpus), {})
            continue
        inputs = sha256(_path(job.pairs)), sha256(_path(job.training)), job.both_orders
        key = workers.memo.key([__name__, *job.modules()], job.sections(), inputs)
        if found := workers.memo.get(key):
            _write(job, *found)
        else:
            missing[repr((job.spec, job.training, job.both_orders))].append((key, job))
    for group in missing.values():
        tables = _tables([job for _, job in group], workers)
        for (key, job), found in zip(group, tables, strict=True):
            workers.memo.put([(key, found)])
            _write(job, *found)
