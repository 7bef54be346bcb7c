"""Read each corpus, and keep its labels apart from its pairs."""

from typing import Self

from paraphrase.corpus.settings import CorpusSettings
from paraphrase.progress import note
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import CORPORA, write_json


class Job(BaseJob):
    corpus: CorpusSettings
    seed: int

    @classmethod
    def of(cls, corpus: CorpusSettings, seed: int) -> Self:
        return cls(corpus=corpus, seed=seed if corpus.file else 0)  # Only a split draws on it.

    def sections(self) -> list[Settings]:
        return [self.corpus]


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    import pandas as pd

    from paraphrase.corpus.load import load_corpus
    from paraphrase.stages.vet import vet

    write_index(CORPORA, jobs)
    for job in jobs:
        corpus, folder = load_corpus(job.corpus, job.seed), CORPORA / job.key
        info, train, test = corpus.info, corpus.train, corpus.test
        write_json(folder / "info.json", info.model_dump())
        pairs = pd.concat([train.assign(split="train"), test.assign(split="test")])
        pairs = pairs[["split", "id", "sentence1", "sentence2"]]
        pairs.to_parquet(folder / "pairs.parquet", index=False)
        train[["id", "label"]].to_parquet(folder / "train_labels.parquet", index=False)
        test[["id", "label"]].to_parquet(folder / "test_labels.parquet", index=False)
        note(f"{info.title}: {len(train):,} training and {len(test):,} test pairs")
        for left in info.left_out:
            note(f"  Left out of {left.file.lower()} pairs: {left.pairs:,} {left.reason}")
    vet(workers.memo)
