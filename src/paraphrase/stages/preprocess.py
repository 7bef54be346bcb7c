"""Preprocess each corpus, and each set of copies, in each way that an experiment asks for."""

from functools import partial
from pathlib import Path

from paraphrase.resources.checksum import sha256
from paraphrase.runtime import Workers, chunks
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import AUGMENTED, CORPORA, PREPROCESSED
from paraphrase.text.settings import PreprocessSettings


class Job(BaseJob):
    corpus: str
    copies: str | None
    settings: PreprocessSettings

    def sections(self) -> list[Settings]:
        return [self.settings]

    def source(self) -> Path:
        if self.copies:
            return AUGMENTED / f"{self.copies}.parquet"
        return CORPORA / self.corpus / "pairs.parquet"


def _preprocessed(job: Job, workers: Workers) -> bytes:
    import pandas as pd
    import pyarrow as pa

    from paraphrase.features.featurizer import Featurizer
    from paraphrase.features.spec import FeatureSpec
    from paraphrase.stages import prepared

    job.settings.fetch()
    featurizer = Featurizer(FeatureSpec(preprocess=job.settings), workers=workers)
    pairs = pd.read_parquet(job.source())
    texts = pairs[["sentence1", "sentence2"]].to_numpy()
    blocks = [prepared.as_table(featurizer.prepare(b)) for b in chunks(texts, prepared.BLOCK)]
    table = pa.concat_tables(blocks or [prepared.as_table([])])
    # Where a training sentence first occurs. Training pairs come before the test pairs.
    new = ~pd.Series(texts.ravel()).duplicated().to_numpy().reshape(-1, 2)
    for side, first in enumerate(new.T & (pairs["split"] == "train").to_numpy(), 1):
        table = table.append_column(f"first{side}", pa.array(first, pa.bool_()))
    source = pairs["source" if job.copies else "id"]  # The id of the pair, or of its original.
    return prepared.to_bytes(table.append_column("source", pa.array(source.tolist(), pa.string())))


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(PREPROCESSED, jobs)
    for job in jobs:
        key = workers.memo.key([__name__], job.sections(), sha256(job.source()))
        table = workers.memo.recall(key, partial(_preprocessed, job, workers))
        (PREPROCESSED / f"{job.key}.parquet").write_bytes(table)
