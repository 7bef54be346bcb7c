"""Score the corpus's test pairs with each detector that was trained on another."""

from pathlib import Path

from paraphrase.corpus.info import CorpusInfo
from paraphrase.errors import UserError
from paraphrase.features.registry import FAMILIES
from paraphrase.features.spec import ANNOTATORS
from paraphrase.learning.classifiers import CLASSIFIERS
from paraphrase.resources.checksum import sha256
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.resources.locate import user_path
from paraphrase.results import VOTE, Summary
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.stages.jobs import BaseJob, write_index
from paraphrase.stages.layout import CORPORA, DETECTORS, TRANSFER, read_json


class Job(BaseJob):
    id: str
    detector: str
    corpus: str
    seed: int

    def files(self) -> list[Path]:
        """One of this pipeline's own detectors is input data, which DVC follows."""
        path = user_path(self.detector)
        if Path(self.detector).resolve().parent == DETECTORS.resolve():
            return []
        if not path.is_file():
            raise UserError(
                f"transfer.{self.id}: there is no detector file {path}. Train it first."
            )
        return [path]

    def sections(self) -> list[Settings]:
        return [self]

    def modules(self) -> list[str]:
        """A detector can hold any family and any classifier."""
        families = [f"paraphrase.features.{name}" for name in FAMILIES]
        classifiers = [classifier.estimator for classifier in CLASSIFIERS.values()]
        return [*families, *classifiers, *(module for module, _ in ANNOTATORS.values())]


def _class_order(job: Job, classes: list[str], positive: str, corpus: CorpusInfo) -> list[int]:
    """The detector's column for each of the corpus's classes."""
    if len(classes) == len(corpus.classes) == 2:  # Then only the names can differ.
        return [classes.index(positive) ^ (c != corpus.positive) for c in corpus.classes]
    if classes != corpus.classes:
        raise UserError(
            f"transfer.{job.id}: the detector's classes are {', '.join(classes)}, but the "
            f"corpus's are {', '.join(corpus.classes)}."
        )
    return list(range(len(classes)))


def _transfer(job: Job, workers: Workers) -> None:
    import pandas as pd

    from paraphrase.detector.model import Detector
    from paraphrase.spec import Spec
    from paraphrase.stages import result_files

    path, folder = user_path(job.detector), CORPORA / job.corpus
    detector, corpus = Detector.load(path), CorpusInfo(**read_json(folder / "info.json"))
    manifest = detector.manifest
    order = _class_order(job, manifest.classes, manifest.positive, corpus)
    told = {"voting": manifest.vote.voting, "finetune": manifest.finetune, "seed": job.seed}
    spec = Spec.model_validate(dict(manifest.features()) | told | {"classifiers": []})
    if corpus.from_msrp:
        refuse_contaminated(*spec.models())
    pairs = pd.read_parquet(folder / "pairs.parquet").query("split == 'test'")
    inputs = sha256(path), sha256(folder / "pairs.parquet")
    key = workers.memo.key([__name__, *job.modules()], spec.sections(), inputs)
    found = workers.memo.recall(key, lambda: detector.score_test_set(pairs))[:, order]

    labelled = pd.read_parquet(folder / "test_labels.parquet")
    test = result_files.predictions({VOTE: found}, labelled, corpus.classes)
    trained_on = manifest.signature["corpus"]
    summary = Summary(
        id=job.id,
        description=f"The detector {manifest.experiment}, trained on {trained_on}",
        spec=spec,
        corpus=corpus,
        features=list(manifest.typical),
        members=manifest.vote.members,
        signature=result_files.with_corpus(manifest.signature | {"trained on": trained_on}, corpus),
        trained_on=trained_on,
    )
    scored = result_files.Scored(summary, test, test.iloc[:0].assign(fold=0))
    result_files.write_results(TRANSFER / job.id, [scored])
    result_files.announce(job.id, scored)


def run(jobs: list[Job], workers: Workers, stage: str) -> None:
    write_index(TRANSFER, jobs)
    for job in jobs:
        _transfer(job, workers)
