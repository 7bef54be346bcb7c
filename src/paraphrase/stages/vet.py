"""Refuse any experiment that does not suit its corpus. Stages call this before slow work.

No stage declares the file that it reads, since a refusal changes no result.
"""

from collections import defaultdict
from functools import partial
from pathlib import Path

from paraphrase.corpus.info import CorpusInfo
from paraphrase.learning.settings import ClassifierSettings
from paraphrase.learning.vetting import vet_settings, vet_size
from paraphrase.memo import Memo
from paraphrase.models.readability import require_readable
from paraphrase.models.readers import Reader
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.resources.locate import local
from paraphrase.spec import Experiment, Record
from paraphrase.stages import read
from paraphrase.stages.layout import CORPORA, plan_path, read_json


class Demands(Record):
    shared: ClassifierSettings
    experiments: list[Experiment]


def _vet_text(folder: Path, readers: list[Reader]) -> bool:
    import pandas as pd

    for split, pairs in pd.read_parquet(folder / "pairs.parquet").groupby("split", sort=False):
        texts = list(zip(pairs["sentence1"], pairs["sentence2"], strict=True))
        require_readable(readers, texts, f"{'training' if split == 'train' else split} pairs")
    return True


def vet(memo: Memo) -> None:
    demands = Demands(**read_json(plan_path("vet")))
    readers: dict[tuple[Path, str], dict[Reader, None]] = defaultdict(dict)
    for experiment in demands.experiments:
        for spec in (variant.spec for variant in experiment.variants):
            folder = CORPORA / read.Job.of(spec.corpus, spec.seed).key
            corpus = CorpusInfo(**read_json(folder / "info.json"))
            vet_size(experiment.id, spec, corpus)
            if corpus.from_msrp:
                refuse_contaminated(*spec.models())
            readers[folder, corpus.checksum] |= dict.fromkeys(spec.readers())
    for (folder, checksum), found in readers.items():
        if found:
            files = [describe_local(path) for reader in found for path in local(reader.model)]
            stated = [(one.title, sorted(one.languages or ())) for one in found]
            key = memo.key([], [], __name__, checksum, stated, files)
            memo.recall(key, partial(_vet_text, folder, list(found)))
    vet_settings(demands.shared, demands.experiments, memo)
