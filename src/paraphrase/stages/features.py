"""Compute a table for each family, under each of its settings, of each set of pairs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from paraphrase.features.base import State
from paraphrase.features.spec import FeatureSpec
from paraphrase.resources.checksum import sha256
from paraphrase.runtime import Workers, chunks
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import FEATURES, PREPROCESSED, features_path, write_json


class Job(BaseJob):
    spec: FeatureSpec
    pairs: str
    training: str
    """Both are jobs of `preprocess`. They differ for augmented copies."""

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
    blocks = (featurizer.tabulate(b, both_orders=True) for b in chunks(pairs, prepared.BLOCK))
    tables = [pa.Table.from_pandas(b, preserve_index=False) for b in blocks]
    table = pa.concat_tables(tables or [pa.table({})]).replace_schema_metadata()
    for job in jobs:
        rows = pq.ParquetFile(_path(job.pairs)).metadata.num_rows
        yield prepared.to_bytes(table[:rows]), featurizer.states[job.family]
        table = table[rows:]


def _write(job: Job, table: bytes, state: State) -> None:
    path = features_path(job.family, job.key)
    path.write_bytes(table)
    if job.pairs == job.training:
        write_json(path.with_suffix(".json"), state)


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(FEATURES / stage, jobs)
    missing: dict[str, list[tuple[str, Job]]] = defaultdict(list)
    for job in jobs:
        inputs = sha256(_path(job.pairs)), sha256(_path(job.training))
        key = workers.memo.key([__name__, *job.modules()], job.sections(), inputs)
        if found := workers.memo.get(key):
            _write(job, *found)
        else:
            missing[repr((job.spec, job.training))].append((key, job))
    for group in missing.values():
        tables = _tables([job for _, job in group], workers)
        for (key, job), found in zip(group, tables, strict=True):
            workers.memo.put([(key, found)])
            _write(job, *found)
