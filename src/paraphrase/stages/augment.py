"""Make augmented copies of the training pairs."""

from functools import partial
from pathlib import Path

from paraphrase.resources.checksum import sha256
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import AUGMENTED, CORPORA
from paraphrase.text.settings import AugmentSettings


class Job(BaseJob):
    corpus: str
    settings: AugmentSettings
    seed: int

    def sections(self) -> list[Settings]:
        return [self.settings]


def _copies(job: Job, source: Path) -> bytes:
    import pandas as pd

    from paraphrase.text.augment import augment

    training = pd.read_parquet(source).query("split == 'train'")
    return augment(training, job.settings, job.seed).assign(split="copy").to_parquet(index=False)


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(AUGMENTED, jobs)
    for job in jobs:
        source = CORPORA / job.corpus / "pairs.parquet"
        key = workers.memo.key([__name__], job.sections(), job.seed, sha256(source))
        table = workers.memo.recall(key, partial(_copies, job, source))
        (AUGMENTED / f"{job.key}.parquet").write_bytes(table)
