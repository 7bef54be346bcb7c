"""Form one experiment's vote, set its predictions beside the test labels, and save its detector."""

import pickle
from typing import TYPE_CHECKING, Any

from paraphrase.corpus.info import CorpusInfo
from paraphrase.errors import UserError
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.results import VOTE, ClassifierSummary, Summary
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.spec import Variant, spelled
from paraphrase.stages import layout as at
from paraphrase.stages.jobs import BaseJob

if TYPE_CHECKING:
    from paraphrase.learning.outcome import Sweep
    from paraphrase.learning.vote import Vote
    from paraphrase.stages.result_files import Scored

SCRIPT_SAMPLE = 2000


class Job(BaseJob):
    variant: Variant
    extends: str | None
    corpus: str
    table: int
    sweep: int
    signed: dict[str, str]

    def sections(self) -> list[Settings]:
        return self.variant.spec.sections()


def _conclude(name: str, job: Job, swept: "Sweep") -> tuple["Vote", "Scored"]:
    """The test labels are only set beside the predictions."""
    import numpy as np
    import pandas as pd

    from paraphrase.learning.outcome import fold_accuracies
    from paraphrase.learning.vote import Vote, form_vote
    from paraphrase.stages.result_files import Scored, predictions, with_corpus

    spec, table = job.variant.spec, at.selected(name) / f"{job.table}.parquet"
    corpus = CorpusInfo(**at.read_json(at.CORPORA / job.corpus / "info.json"))
    if corpus.from_msrp:
        refuse_contaminated(*spec.models())
    held_out = {model: outcome.held_out for model, outcome in swept.outcomes.items()}
    if spec.finetune:  # Each seed holds out other pairs, so their vote has no such score.
        vote = Vote(members=list(held_out))
    else:
        vote, held_out[VOTE] = form_vote(held_out, swept.y, swept.folds, spec.voters, spec.voting)
    test = {model: outcome.test for model, outcome in swept.outcomes.items()}
    test[VOTE] = vote.combine(test)

    scores = {model: fold_accuracies(p, swept.y, swept.folds) for model, p in held_out.items()}
    classifiers = {
        model: ClassifierSummary(
            cv_accuracy=scores[model].mean(), cv_spread=scores[model].std(), settings=found.settings
        )
        for model, found in swept.outcomes.items()
    }
    summary = Summary(
        **dict(job.variant),
        id=name,
        extends=job.extends,
        corpus=corpus,
        features=list(swept.typical),
        pruned=at.read_json(table.with_suffix(".json"))["pruned"] + swept.pruned,
        members=vote.members,
        cv_accuracy=float(np.mean(scores.get(VOTE, list(scores.values())))),
        classifiers=classifiers,
        signature=with_corpus(job.signed | swept.signature, corpus),
    )
    train = pd.read_parquet(table, columns=["id", "label"], filters=[("split", "==", "train")])
    tested = pd.read_parquet(at.CORPORA / job.corpus / "test_labels.parquet")
    cv = predictions(held_out, train.assign(fold=swept.folds), corpus.classes)
    return vote, Scored(summary, predictions(test, tested, corpus.classes), cv)


def _save_detector(job: Job, summary: Summary, swept: "Sweep", vote: "Vote") -> None:
    import pandas as pd

    from paraphrase.detector.archive import write_detector
    from paraphrase.detector.manifest import Manifest, fields_for
    from paraphrase.text.scripts import main_scripts

    train = pd.read_parquet(at.CORPORA / job.corpus / "pairs.parquet").query("split == 'train'")
    sample = train.iloc[:: 1 + len(train) // SCRIPT_SAMPLE]
    manifest = Manifest(
        experiment=summary.id,
        classes=summary.corpus.classes,
        positive=summary.corpus.positive,
        scripts=main_scripts([*sample["sentence1"], *sample["sentence2"]]),
        signature=summary.signature,
        states=at.read_json(at.selected(summary.id) / f"{job.table}.json")["states"],
        typical=swept.typical,
        vote=vote,
        **fields_for(summary.spec),
    )
    members: dict[str, Any] = {member: swept.outcomes[member].model for member in vote.members}
    for refusal in (model for model in members.values() if isinstance(model, str)):
        raise UserError(f"experiments.{summary.id}: {refusal}")
    write_detector(at.ready(at.DETECTORS / f"{summary.id}.zip"), manifest, members, swept.learners)


def run(jobs: list[Job], workers: Workers, experiment: str) -> None:
    from paraphrase.stages.result_files import announce, write_results

    sweeps: list[Sweep] = pickle.loads(at.swept(experiment).read_bytes())
    votes, found = zip(*(_conclude(experiment, j, sweeps[j.sweep]) for j in jobs), strict=True)
    _save_detector(jobs[0], found[0].summary, sweeps[0], votes[0])
    write_results(at.RESULTS / experiment, found)
    for scored in found:
        varied = scored.summary.varied
        announce(f"{experiment} with {spelled(varied)}" if varied else experiment, scored)
