"""Read the corpus, and keep its labels apart from its pairs."""

import pandas as pd

from paraphrase.corpus.load import load_corpus
from paraphrase.corpus.settings import CorpusSettings
from paraphrase.paramfile import ParamFile
from paraphrase.progress import note
from paraphrase.stages.common import (
    CORPUS_INFO,
    ORIGINAL,
    PAIRS,
    TEST_LABELS,
    TRAIN_LABELS,
    ready,
    run,
    write_json,
)


def main() -> None:
    params = ParamFile()
    corpus = load_corpus(params.section("corpus", CorpusSettings), params.seed)
    pairs = pd.concat([corpus.train.assign(split="train"), corpus.test.assign(split="test")])
    pairs[["split", "id", "sentence1", "sentence2"]].to_parquet(ready(PAIRS[ORIGINAL]), index=False)
    corpus.train[["id", "label"]].to_parquet(TRAIN_LABELS, index=False)
    corpus.test[["id", "label"]].to_parquet(TEST_LABELS, index=False)
    write_json(CORPUS_INFO, corpus.info.model_dump())
    note(f"{corpus.info.title}: {len(corpus.train):,} training and {len(corpus.test):,} test pairs")


if __name__ == "__main__":
    run(main)
