"""Score the test sets."""

import pandas as pd

from paraphrase.general.head import Head
from paraphrase.general.judge import two_ways
from paraphrase.general.network import LABELS
from paraphrase.general.reader import load_reader
from paraphrase.general.study.settings import SCORED, TESTS, Study


def run(study: Study) -> None:
    table = pd.read_parquet(TESTS)
    pairs = list(zip(table.pop("sentence1"), table.pop("sentence2"), strict=True))
    table["probability"], rows = two_ways(Head.load(study.head.file), load_reader(), pairs)
    table["mutual"] = (rows[..., 1:].argmax(2) == LABELS.index("entailment")).all(1).numpy()
    table.to_parquet(SCORED)
