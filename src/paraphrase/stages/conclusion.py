"""From a sweep to an experiment's vote and result."""

from typing import Any

import numpy as np
import pandas as pd

from paraphrase import __version__
from paraphrase.corpus.info import CorpusInfo
from paraphrase.learning.experiment import Experiment
from paraphrase.learning.outcome import Sweep, fold_accuracies
from paraphrase.learning.vote import Vote, form_vote
from paraphrase.results import VOTE, ClassifierSummary, Result, Summary
from paraphrase.stages.result_files import corpus_signature, kind_of, predictions


def design_signature(design: dict[str, Any], corpus: CorpusInfo) -> dict[str, str]:
    signature = corpus_signature(corpus)
    for about in (*design["steps"].values(), *design["families"].values()):
        signature |= about["signature"]
    return signature | {"seed": str(design["seed"]), "package version": __version__}


def _summary(
    name: str,
    design: dict[str, Any],
    swept: Sweep,
    vote: Vote,
    held_out: dict[str, np.ndarray],
    signature: dict[str, str],
) -> Summary:
    experiment = Experiment(**design["experiment"])
    scores = {model: fold_accuracies(p, swept.y, swept.folds) for model, p in held_out.items()}
    return Summary(
        id=name,
        description=experiment.description,
        kind=kind_of(experiment.families),
        families=experiment.families,
        features=list(swept.typical),
        pruning=experiment.prune,
        left_out=experiment.leave_out,
        pruned=design["pruned"],
        augmented=experiment.augment,
        grouped_folds=experiment.group_folds,
        voting=vote.voting,
        members=vote.members,
        cv_accuracy=float(np.mean(scores.get(VOTE, list(scores.values())))),
        classifiers={
            model: ClassifierSummary(
                cv_accuracy=scores[model].mean(),
                cv_spread=scores[model].std(),
                settings=outcome.settings,
            )
            for model, outcome in swept.outcomes.items()
        },
        signature=signature,
    )


def conclude(
    name: str,
    design: dict[str, Any],
    swept: Sweep,
    corpus: CorpusInfo,
    train_labels: pd.DataFrame,
    test_labels: pd.DataFrame,
) -> tuple[Vote, Result]:
    """`design` is what `select` wrote. The test labels are only set beside the predictions."""
    experiment = Experiment(**design["experiment"])
    held_out = {model: outcome.held_out for model, outcome in swept.outcomes.items()}
    if experiment.finetune:  # Each seed holds out other pairs, so their vote has no such score.
        vote = Vote(members=list(held_out))
    else:
        vote, held_out[VOTE] = form_vote(
            held_out, swept.y, swept.folds, experiment.voters, experiment.voting
        )
    test: dict[str, Any] = {model: outcome.test for model, outcome in swept.outcomes.items()}
    test[VOTE] = vote.combine(test)

    def table(found: dict[str, np.ndarray], labelled: pd.DataFrame) -> pd.DataFrame:
        return pd.concat(predictions(m, labelled, p, corpus.classes) for m, p in found.items())

    signature = design_signature(design, corpus) | swept.signature
    summary = _summary(name, design, swept, vote, held_out, signature)
    cv = table(held_out, train_labels.assign(fold=swept.folds))
    return vote, Result(summary, table(test, test_labels), cv)
