"""Confusion matrices, and the scores of each class."""

import numpy as np

from paraphrase.learning import statistics
from paraphrase.reporting.blocks import Picture
from paraphrase.reporting.canvas import WIDTH, canvas, legible, render
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.names import METRICS


def matrix(evaluation: Evaluation, name: str) -> np.ndarray:
    """Rows are labels and columns are answers."""
    k = len(evaluation.corpus.classes)
    cells = evaluation.labels * k + evaluation.votes[name].predicted
    return np.bincount(cells, minlength=k * k).reshape(k, k)


def add_confusion(document: Document, evaluation: Evaluation) -> None:
    document.figure(
        f"confusion{evaluation.suffix}",
        "Confusion matrices on the test pairs. Cells count pairs, and are shaded by their share of "
        "the row.",
        _figure(evaluation),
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


def _figure(evaluation: Evaluation) -> Picture:
    labels = [legible(label, 12) for label in evaluation.corpus.classes]
    k, n = len(labels), len(evaluation.votes)
    columns = min(n, 4 if k == 2 and n != 9 else 3 if k <= 3 else 2 if k <= 6 else 1)
    rows, long = -(-n // columns), max(map(len, labels)) > 4
    pitch = min(0.7 + 0.4 * k, WIDTH / columns)
    with canvas(0.6 + 0.7 * long + rows * pitch) as figure:
        for number, name in enumerate(evaluation.votes):
            axes = figure.add_subplot(rows, columns, number + 1, frame_on=False)
            counts = matrix(evaluation, name)
            shares = counts / np.maximum(1, counts.sum(1, keepdims=True))
            axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolor="white")
            for (row, column), count in np.ndenumerate(counts):
                ink = "white" if shares[row, column] > 0.6 else "black"
                axes.text(column + 0.5, row + 0.5, count, color=ink, ha="center", va="center")
            axes.set(title=legible(name, 60 // columns), ylim=(k, 0), xticks=[], yticks=[])
            if number % columns == 0:
                axes.set_yticks(np.arange(k) + 0.5, labels)
            if number + columns >= n:
                axes.set_xticks(np.arange(k) + 0.5, labels, rotation=90 * long)
            axes.tick_params(length=0)
        figure.supxlabel("Predicted", size=10)
        figure.supylabel("Label", size=10)
        return render(figure)
