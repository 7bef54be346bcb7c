"""Confusion matrices, and the scores of each class."""

import numpy as np

from paraphrase.learning import statistics
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.names import METRICS
from paraphrase.reporting.plots import confusion_figure

MAX_CLASSES = 25  # A matrix of more is illegible.


def matrix(evaluation: Evaluation, name: str) -> np.ndarray:
    """Rows are labels and columns are answers."""
    k = len(evaluation.corpus.classes)
    cells = evaluation.labels * k + evaluation.votes[name].predicted
    return np.bincount(cells, minlength=k * k).reshape(k, k)


def add_confusion(document: Document, evaluation: Evaluation) -> None:
    if len(evaluation.corpus.classes) > MAX_CLASSES:
        return
    document.figure(
        f"confusion{evaluation.suffix}",
        "Confusion matrices on the test pairs. Cells count pairs, and are shaded by their share of "
        "the row.",
        confusion_figure,
        evaluation.corpus.classes,
        {name: matrix(evaluation, name) for name in evaluation.votes},
    )


def add_classes(document: Document, evaluation: Evaluation) -> None:
    classes = evaluation.corpus.classes
    predicted = np.array([vote.predicted for vote in evaluation.votes.values()])
    counts = statistics.Tally(evaluation.labels, predicted, len(classes)).count()
    scores = statistics.class_scores(counts)
    document.table(
        f"classes{evaluation.suffix}",
        "Test scores of each class, in percent.",
        [
            {"Experiment": name, "Class": label, "Test pairs": int(counts.actual[0, row, column])}
            | {METRICS[metric]: values[0, row, column] for metric, values in scores.items()}
            for row, name in enumerate(evaluation.votes)
            for column, label in enumerate(classes)
        ],
    )
