"""Form one experiment's vote, set its predictions beside the test labels, and save its detector."""

import pickle
from typing import TYPE_CHECKING, Any

from paraphrase.corpus.info import CorpusInfo
from paraphrase.digests import short_digest
from paraphrase.progress import note
from paraphrase.resources.contamination import refuse_contaminated
from paraphrase.results import VOTE, ClassifierSummary, Summary
from paraphrase.runtime import Workers
from paraphrase.settings import Settings
from paraphrase.spec import Spec, Variant, spelled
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


def _form(spec: Spec, swept: "Sweep", positive: int) -> tuple["Vote", dict[str, Any], Any]:
    """The vote, every model's held-out probabilities, and the vote's answers there."""
    import pandas as pd

    from paraphrase.learning.criterion import Criterion, decide
    from paraphrase.learning.vote import Vote, form_vote, tune_threshold

    held_out = {model: outcome.held_out for model, outcome in swept.outcomes.items()}
    y, folds, criterion = swept.y, swept.folds, Criterion(spec.metric, positive)
    if spec.finetune:  # Each seed holds out other pairs, so their vote has no such score.
        vote = Vote(members=list(held_out))
        pooled = pd.concat(map(pd.DataFrame, held_out.values())).groupby(level=0).mean().to_numpy()
    else:
        vote, pooled = form_vote(held_out, y, folds, spec.voters, spec.voting, criterion)
        held_out[VOTE] = pooled
    if spec.threshold == "tuned":
        vote.threshold, answers = tune_threshold(pooled, y, folds, criterion)
    else:
        vote.threshold, answers = spec.threshold, decide(pooled, positive, spec.threshold)
    return vote, held_out, answers


def _conclude(name: str, job: Job, swept: "Sweep") -> tuple["Vote", "Scored"]:
    """The test labels are only set beside the predictions."""
    import numpy as np
    import pandas as pd

    from paraphrase.learning.criterion import Criterion, decide
    from paraphrase.stages.result_files import Scored, predictions, with_corpus

    spec, table = job.variant.spec, at.selected(name) / f"{job.table}.parquet"
    corpus = CorpusInfo(**at.read_json(at.CORPORA / job.corpus / "info.json"))
    if corpus.from_msrp:
        refuse_contaminated(*spec.models())
    positive = corpus.classes.index(corpus.positive)
    vote, held_out, answers = _form(spec, swept, positive)
    test = {model: outcome.test for model, outcome in swept.outcomes.items()}
    test[VOTE] = vote.combine(test)

    accuracies, scores = (
        {
            model: by_fold(found, swept.y, swept.folds, answers if model == VOTE else None)
            for model, found in held_out.items()
        }
        for by_fold in (Criterion().by_fold, Criterion(spec.metric, positive).by_fold)
    )
    classifiers = {
        model: ClassifierSummary(
            cv_accuracy=accuracies[model].mean(),
            cv_score=scores[model].mean(),
            cv_spread=accuracies[model].std(),
            settings=found.settings,
        )
        for model, found in swept.outcomes.items()
    }
    signed = job.signed | swept.signature
    if columns := spec.columns():
        given = pd.read_parquet(at.CORPORA / job.corpus / "numbers.parquet")[columns]
        signed["columns"] = short_digest(given.to_numpy().tolist())
    summary = Summary(
        **dict(job.variant),
        id=name,
        extends=job.extends,
        corpus=corpus,
        features=list(swept.typical),
        pruned=at.read_json(table.with_suffix(".json"))["pruned"] + swept.pruned,
        members=vote.members,
        cv_accuracy=float(np.mean(accuracies.get(VOTE, list(accuracies.values())))),
        cv_score=float(np.mean(scores.get(VOTE, list(scores.values())))),
        threshold=vote.threshold,
        classifiers=classifiers,
        signature=with_corpus(signed, corpus),
    )
    judged = [("split", "==", "validation" if corpus.n_validation else "train")]
    held = pd.read_parquet(table, columns=["id", "label"], filters=judged)
    tested = pd.read_parquet(at.CORPORA / job.corpus / "test_labels.parquet")
    cv = predictions(held_out, answers, held.assign(fold=swept.folds), corpus.classes)
    answers = decide(test[VOTE], positive, vote.threshold)
    return vote, Scored(summary, predictions(test, answers, tested, corpus.classes), cv)


def _save_detector(job: Job, summary: Summary, swept: "Sweep", vote: "Vote") -> None:
    import pandas as pd

    from paraphrase.detector.archive import write_absence, write_detector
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
        **fields_for(summary.spec, vote.members),
    )
    members: dict[str, Any] = {member: swept.outcomes[member].model for member in vote.members}
    learners: dict[str, Any] = swept.learners
    path = at.ready(at.DETECTORS / f"{summary.id}.zip")
    if reasons := [m for m in (*members.values(), *learners.values()) if isinstance(m, str)]:
        note(f"{summary.id} has its results, but no detector. {reasons[0]}")
        return write_absence(path, reasons[0])
    return write_detector(path, manifest, members, learners)


def run(jobs: list[Job], workers: Workers, experiment: str) -> None:
    from paraphrase.stages.result_files import announce, write_results

    sweeps: list[Sweep] = pickle.loads(at.swept(experiment).read_bytes())
    votes, found = zip(*(_conclude(experiment, j, sweeps[j.sweep]) for j in jobs), strict=True)
    _save_detector(jobs[0], found[0].summary, sweeps[0], votes[0])
    write_results(at.RESULTS / experiment, found)
    for scored in found:
        varied = scored.summary.varied
        announce(f"{experiment} with {spelled(varied)}" if varied else experiment, scored)
