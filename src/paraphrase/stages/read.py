"""Read each corpus, and keep its labels apart from its pairs."""

from functools import cached_property
from typing import Self

from pydantic import Field

from paraphrase.corpus.catalogue import terms
from paraphrase.corpus.settings import CorpusSettings
from paraphrase.digests import short_digest
from paraphrase.progress import note
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import CORPORA, write_json


class Job(BaseJob):
    corpus: CorpusSettings
    seed: int
    numbers: list[str] = Field(default_factory=list)
    """The columns that any experiment on this corpus takes as features."""

    @cached_property
    def key(self) -> str:
        return short_digest(self.model_dump(mode="json", exclude={"numbers"}))

    @classmethod
    def of(cls, corpus: CorpusSettings, seed: int) -> Self:
        drawn = corpus.file or corpus.train_share < 1
        return cls(corpus=corpus, seed=seed if drawn else 0)

    def sections(self) -> list[Settings]:
        return [self.corpus]


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    import pandas as pd

    from paraphrase.corpus.load import load_corpus
    from paraphrase.stages.vet import vet

    write_index(CORPORA, jobs)
    for job in jobs:
        corpus, folder = load_corpus(job.corpus, job.seed, job.numbers), CORPORA / job.key
        info = corpus.info
        write_json(folder / "info.json", info.model_dump())
        splits = {"train": corpus.train, "validation": corpus.validation, "test": corpus.test}
        for split, pairs in splits.items():
            pairs[["id", "label"]].to_parquet(folder / f"{split}_labels.parquet", index=False)
        pairs = pd.concat([pairs.assign(split=split) for split, pairs in splits.items()])
        texts = pairs[["split", "id", "sentence1", "sentence2"]]
        texts.to_parquet(folder / "pairs.parquet", index=False)
        if job.numbers:
            numbers = pairs[["split", "id", *job.numbers]]
            numbers.to_parquet(folder / "numbers.parquet", index=False)
        note(f"{info.title}: {info.sizes}. {terms(info.name)}".strip())
        for left in info.left_out:
            note(f"  Left out of {left.file.lower()} pairs: {left.pairs:,} {left.reason}")
    vet(workers.memo)
