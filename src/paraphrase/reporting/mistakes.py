"""Where models err: by kind of pair, and the most confident mistakes by id."""

from typing import Any

import numpy as np

from paraphrase.reporting import names
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.slices import slices, unseen

CONFIDENCE = "Confidence is the probability given to the wrong answer."


def add_slices(document: Document, evaluation: Evaluation) -> None:
    models = evaluation.with_baseline()
    kinds = {
        k: held for k, held in evaluation.recall(slices, evaluation.pairs).items() if held.any()
    }
    document.paragraph(
        "Overlap is the share of distinct words that the two sentences have in common, and the "
        "length gap is in words. Numbers are mismatched when one sentence has a number in digits "
        "that the other lacks. These slices describe the errors; nothing is tested on them."
    )
    shown = [evaluation.reference, names.BASELINE]
    points = [
        Point(f"{kind} ({held.sum():,})", *accuracy, name)
        for kind, held in kinds.items()
        for name in shown
        if (accuracy := evaluation.accuracy(models[name].right[held]))
    ]
    document.figure(
        f"errors{evaluation.suffix}",
        f"Accuracy of {evaluation.reference} by kind of pair. Brackets count the pairs, and "
        f"the {evaluation.level} intervals are binomial. The baseline's accuracy is the slice's "
        f"share of the class “{evaluation.corpus.majority}”.",
        interval_figure,
        {"Accuracy (%)": points},
    )
    document.table(
        f"errors{evaluation.suffix}",
        "Accuracy of every experiment by kind of pair, in percent.",
        [
            {"Kind of pair": kind, "Test pairs": int(held.sum())}
            | {name: 100 * model.right[held].mean() for name, model in models.items()}
            for kind, held in kinds.items()
        ],
        1,
    )
    new = evaluation.recall(unseen, evaluation.results[evaluation.reference].pairs)
    document.paragraph(
        f"Test pairs that share a sentence with a training pair: {(~new).sum():,} of {len(new):,}."
    )
    document.table(
        f"unseen{evaluation.suffix}",
        "Accuracy with and without the test pairs that share a sentence with training, in percent, "
        f"with {evaluation.level} binomial intervals. The baseline shows how far the two groups "
        "differ in their labels alone.",
        [
            {
                "Experiment": name,
                "All pairs": model.score("accuracy"),
                "Without shared": evaluation.accuracy(model.right[new]),
                "Shared only": evaluation.accuracy(model.right[~new]),
            }
            for name, model in models.items()
        ],
    )


def confident_mistakes(evaluation: Evaluation, name: str) -> dict[int, dict[str, Any]]:
    """By position in the test set, the most confident first."""
    vote, classes = evaluation.votes[name], evaluation.corpus.classes
    confidence = vote.probabilities[np.arange(len(vote.predicted)), vote.predicted]
    order = np.argsort(-confidence, kind="stable")
    return {
        int(at): {
            "Pair": evaluation.pairs["id"].iloc[at],
            "Label": classes[evaluation.labels[at]],
            "Predicted": classes[vote.predicted[at]],
            "Confidence": confidence[at],
        }
        for at in order[~vote.right[order]][: evaluation.settings.mistakes]
    }


def add_mistakes(document: Document, evaluation: Evaluation) -> None:
    name = evaluation.reference
    if rows := confident_mistakes(evaluation, name):
        with document.details(f"The most confident mistakes of {name}"):
            caption = f"The most confident mistakes of {name}, by pair id. {CONFIDENCE}"
            document.table(f"mistakes{evaluation.suffix}", caption, rows.values(), 3)
