"""Bring in rivals: detectors that were trained on another corpus, and files of predictions."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paraphrase.corpus.info import CorpusInfo
from paraphrase.errors import UserError
from paraphrase.features.entailment import BASE
from paraphrase.features.registry import FAMILIES
from paraphrase.features.spec import ANNOTATORS
from paraphrase.learning.classifiers import CLASSIFIERS
from paraphrase.resources.checksum import describe_local, sha256
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.resources.hub import describe
from paraphrase.resources.locate import user_path
from paraphrase.results import VOTE, Summary
from paraphrase.rival import Rival
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.spec import Spec
from paraphrase.stages import read
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import CORPORA, DETECTORS, TRANSFER, read_json
from paraphrase.usercode import Code, read_code

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    Answers = tuple[np.ndarray, np.ndarray, dict[str, Any]]
    """Class numbers, class probabilities, and what the summary says of their source."""

GENERAL_TRAINING = "paws and model-written pairs"


def own_experiment(rival: Rival) -> str | None:
    """The id of the experiment that would write this file."""
    path = Path(rival.file)
    return path.stem if path.resolve().parent == DETECTORS.resolve() else None


class Job(BaseJob):
    id: str
    rival: Rival
    corpus: read.Job
    seed: int
    trained_on: str | None = None
    """For one of this pipeline's own detectors, its experiment's job of `read`."""

    def signature(self) -> dict[str, str]:
        return {"general's model": describe(BASE, None)} if self.rival.is_general else {}

    def files(self) -> list[Path]:
        """One of this pipeline's own detectors is input data, which DVC follows."""
        path = user_path(self.rival.file)
        if self.trained_on or self.rival.is_general:
            return []
        if not path.is_file():
            what = "file {}." if self.rival.is_table else "detector file {}. Train it first."
            raise UserError(f"transfer.{self.id}: there is no {what.format(path)}")
        if Path(self.rival.file).resolve().parent == Path("reports/predictions").resolve():
            raise UserError(f"transfer.{self.id}: the report rewrites {path}. Copy it to data/raw.")
        return [path]

    def _code(self) -> list[Code]:
        return [read_code(file, Path(file).stem) for file in self.rival.code]

    def sections(self) -> list[Settings]:
        return [self, self.corpus.corpus, *self._code()]

    def modules(self) -> list[str]:
        """A detector can hold any family and any classifier."""
        families = [f"paraphrase.features.{name}" for name in FAMILIES]
        classifiers = [classifier.estimator for classifier in CLASSIFIERS.values()]
        own = [*self.rival.trust, *(name for code in self._code() for name in code.libraries)]
        return [*families, *classifiers, *own, *(module for module, _ in ANNOTATORS.values())]


def _class_order(classes: list[str], positive: str, corpus: CorpusInfo) -> list[int]:
    """The detector's column for each of the corpus's classes."""
    if len(classes) == len(corpus.classes) == 2:  # Then only the names can differ.
        return [classes.index(positive) ^ (c != corpus.positive) for c in corpus.classes]
    if classes != corpus.classes:
        raise UserError(
            f"the detector's classes are {', '.join(classes)}, but the corpus's are "
            f"{', '.join(corpus.classes)}."
        )
    return list(range(len(classes)))


def _detected(job: Job, pairs: "pd.DataFrame", corpus: CorpusInfo, workers: Workers) -> "Answers":
    import numpy as np

    from paraphrase.corpus.load import load_corpus
    from paraphrase.detector.model import Detector
    from paraphrase.detector.trained import Trained

    path = user_path(job.rival.file)
    detector = Detector.load(path, code=job.rival.code, trust=job.rival.trust)
    assert isinstance(detector, Trained)
    manifest = detector.manifest
    order = _class_order(manifest.classes, manifest.positive, corpus)
    told = {"voting": manifest.vote.voting, "finetune": manifest.finetune, "seed": job.seed}
    spec = Spec.model_validate(dict(manifest.features()) | told | {"classifiers": []})
    if corpus.from_msrp:
        refuse_contaminated(*spec.models())
    if detector.columns:
        pairs = load_corpus(job.corpus.corpus, job.corpus.seed, detector.columns).test
    if not workers.settings.scheduler:  # Other machines lack the files that a detector carries.
        for section in spec.sections():
            section.fetch()
        detector.share(workers)
    inputs = sha256(path), pairs[["sentence1", "sentence2", *detector.columns]].to_dict("list")
    key = workers.memo.key([__name__, *job.modules()], spec.sections(), inputs)
    found = workers.memo.recall(key, lambda: detector.score_test_set(pairs))
    trained_on = manifest.signature["corpus"]
    about = {
        "description": f"The detector {manifest.experiment}, trained on {trained_on}",
        "spec": spec,
        "features": list(manifest.typical),
        "members": manifest.vote.members,
        "threshold": manifest.vote.threshold,
        "signature": manifest.signature | {"trained on": trained_on},
        "trained_on": trained_on,
    }
    return np.argsort(order)[detector.decide(found)], found[:, order], about


def _by_general(pairs: list[tuple[str, str]]) -> list[Any]:
    from paraphrase.general.detector import General

    return list(General().score_unchecked(pairs))


def _general(job: Job, pairs: "pd.DataFrame", corpus: CorpusInfo, workers: Workers) -> "Answers":
    import numpy as np

    from paraphrase.general.detector import General
    from paraphrase.models.device import has_gpu
    from paraphrase.text.pairs import as_pairs

    detector, texts = General(), as_pairs(pairs)
    order = _class_order(["0", "1"], "1", corpus)
    detector.check_test_set(texts)
    scope = workers.memo.key([General.__module__], [], detector.signature)
    alone = has_gpu() or sys.platform == "darwin"  # There, one process takes every core.
    found = np.stack(workers.batched(_by_general, texts, scope, 250, job.id, gpu=alone))
    about = {
        "description": "The detector general",
        "spec": Spec(seed=job.seed, classifiers=[]),
        "features": [],
        "members": [],
        "signature": {f"general's {key}": value for key, value in detector.signature.items()},
        "trained_on": GENERAL_TRAINING,
    }
    return np.argsort(order)[detector.decide(found)], found[:, order], about


def _given(job: Job, pairs: "pd.DataFrame", corpus: CorpusInfo, workers: Workers) -> "Answers":
    from paraphrase.corpus.predictions import read_predictions

    path = user_path(job.rival.file)
    about = {
        "description": f"The predictions in {path.name}",
        "spec": Spec(seed=job.seed, classifiers=[]),
        "features": [],
        "members": [],
        "signature": {"predictions": describe_local(path)},
        "given_in": path.name,
    }
    return *read_predictions(path, pairs["id"].tolist(), corpus), about


def _require_unseen(trained_on: str, pairs: "pd.DataFrame", corpus: CorpusInfo) -> None:
    """But for those that a published split has on both sides."""
    import pandas as pd

    from paraphrase.corpus.sentences import pair_keys

    learned = pd.read_parquet(CORPORA / trained_on / "pairs.parquet").query("split != 'test'")
    if (
        seen := pd.Series(pair_keys(pairs)).isin(pair_keys(learned)).sum()
    ) > corpus.seen_in_training:
        raise UserError(
            f"the detector was trained on {seen:,} of these {len(pairs):,} test pairs. Give it a "
            "`corpus` whose test pairs it has not seen."
        )


def _transfer(job: Job, workers: Workers) -> None:
    import pandas as pd

    from paraphrase.stages import result_files

    folder = CORPORA / job.corpus.key
    corpus = CorpusInfo(**read_json(folder / "info.json"))
    pairs = pd.read_parquet(folder / "pairs.parquet").query("split == 'test'")
    if job.trained_on:
        _require_unseen(job.trained_on, pairs, corpus)
    source = _given if job.rival.is_table else _general if job.rival.is_general else _detected
    answers, found, about = source(job, pairs, corpus, workers)
    about["signature"] = result_files.with_corpus(about["signature"], corpus)
    about["description"] = job.rival.description or about["description"]
    if not job.rival.is_table:
        about |= {
            "detector": job.rival.file,
            "own_experiment": job.trained_on and own_experiment(job.rival),
        }
    labelled = pd.read_parquet(folder / "test_labels.parquet")
    test = result_files.predictions({VOTE: found}, answers, labelled, corpus.classes)
    summary = Summary(id=job.id, corpus=corpus, **about)
    scored = result_files.Scored(summary, test, test.iloc[:0].assign(fold=0))
    result_files.write_results(TRANSFER / job.id, [scored])
    result_files.announce(job.id, scored)


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(TRANSFER, jobs)
    for job in jobs:
        try:
            _transfer(job, workers)
        except UserError as error:
            raise UserError(f"transfer.{job.id}: {error}") from None
