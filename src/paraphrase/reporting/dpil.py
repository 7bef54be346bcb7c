"""Ours beside the published figures on DPIL: the paper's Tables 4 and 5, and the test sets."""

from typing import Any

import numpy as np
import pandas as pd

from paraphrase.learning import statistics
from paraphrase.reporting import names, published
from paraphrase.reporting.agreement import beside, namesakes
from paraphrase.reporting.blocks import Estimate
from paraphrase.reporting.charts import Point, bar_figure, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation, numbered, votes_in
from paraphrase.reporting.published import Task

_SCORES = ("Precision", "Recall", "F1")


def add_dpil(document: Document, evaluation: Evaluation) -> None:
    task = published.DPIL[evaluation.corpus.name]
    document.heading(f"Task {task.number} beside published results")
    for line in namesakes({task.experiment: task.row}, evaluation.summaries):
        document.paragraph(f"{line} So it does not stand beside that row.")
    if faithful := beside(task.row, evaluation.summaries):
        ours = task.experiment if task.experiment in faithful else faithful[0]
        _paper_table(document, evaluation, task, ours)
    _folds(document, evaluation, task, faithful)
    _test_set(document, evaluation, task)


def _by_class(evaluation: Evaluation, cv: pd.DataFrame) -> dict[str, np.ndarray]:
    """Precision, recall and F1, from 0 to 1, for each class and weighted by class size."""
    classes = evaluation.corpus.classes
    labels, predicted = (numbered(cv[c], evaluation.corpus) for c in ("label", "predicted"))
    counts = statistics.Tally(labels, predicted[None], len(classes)).count()
    scores = np.column_stack([s[0, 0] for s in statistics.class_scores(counts).values()]) / 100
    average = np.average(scores, axis=0, weights=counts.actual[0, 0])
    return {**dict(zip(classes, scores, strict=True)), published.AVERAGE: average}


def _paper_table(document: Document, evaluation: Evaluation, task: Task, name: str) -> None:
    cv = evaluation.results[name].cv
    rows: list[dict[str, Any]] = []
    panels: dict[str, list[Point]] = {score: [] for score in _SCORES}
    for model, printed in task.scores.items():
        title, own = names.classifier(model), cv[cv["model"] == model]
        ours = _by_class(evaluation, own)
        for label, values in printed.items():
            rows.append({"Classifier": title, "Class": label})
            for score, our, their in zip(_SCORES, ours[label], values, strict=True):
                rows[-1] |= {f"{score}, ours": our, f"{score}, paper": their}
                if label == published.AVERAGE:
                    panels[score] += [
                        Point(title, our, group="Ours"),
                        Point(title, their, group="Paper"),
                    ]
    document.table(
        f"paper_table{task.table}",
        f"Table {task.table} of {published.SAINI}, with {name} beside it. Ours pools "
        f"the out-of-fold predictions for the training pairs. {published.AVERAGE} weights each "
        "class by its size.",
        rows,
        {f"{score}, ours": 3 for score in _SCORES},
    )
    if task.number == 1:
        document.paragraph(
            "The paper's values are as printed. Its forest's rows for P and NP appear to be "
            "swapped: NP is the larger class, and has the higher F1 for each of its other "
            "classifiers."
        )
    document.figure(
        f"paper_figure{task.number}",
        f"The comparison of classifiers in the paper's Figure {task.number}. Bars are the "
        f"{published.AVERAGE} rows of Table {task.table}.",
        bar_figure,
        panels,
    )


def _folds(document: Document, evaluation: Evaluation, task: Task, faithful: list[str]) -> None:
    rows: list[dict[str, Any]] = []
    for name, summary in evaluation.summaries.items():
        vote = votes_in(evaluation.results[name].cv)
        if not len(vote) or names.leaky(summary) or summary.corpus.n_validation:
            continue
        rows.append(
            {
                "Experiment": name,
                "Folds": "grouped by sentence" if summary.spec.group_folds else "plain",
                "CV accuracy": evaluation.accuracy((vote["label"] == vote["predicted"]).to_numpy()),
                "Paper": task.cv_accuracy if name in faithful else None,
            }
        )
    document.table(
        f"folds_task{task.number}",
        "Plain and grouped cross-validation, in percent, pooled over folds. Training pairs reuse "
        "sentences; a grouped fold trains on no pair that shares one with its held-out pairs. The "
        f"{evaluation.level} intervals are binomial, and so treat pairs as independent. The paper "
        "gives whole percents.",
        rows,
        {"Paper": 0},
    )
    accuracy = {row["Experiment"]: row["CV accuracy"] for row in rows}
    for name, plain in accuracy.items():
        if plain and (grouped := accuracy.get(f"{name}_grouped")):
            change = grouped.value - plain.value
            document.paragraph(
                f"From {name} to {name}_grouped, CV accuracy moves by {change:+.2f} points."
            )


def _test_set(document: Document, evaluation: Evaluation, task: Task) -> None:
    model, accuracy = task.best_fine_tuned
    points = [
        Point(name, *evaluation.interval(vote.draws["accuracy"]), "Ours")
        for name, vote in evaluation.votes.items()
    ]
    theirs = evaluation.binomial(accuracy, evaluation.corpus.n_test)
    points.append(Point(f"{model}, fine-tuned", *theirs, "Kakwani et al. 2020"))
    caption = (
        f"Accuracy on the official test set of Task {task.number}, in percent. {model} is the best "
        f"of three fine-tuned models in Kakwani et al. (2020), Table 9. Its {evaluation.level} "
        "interval is binomial (Wilson); ours are bootstrap intervals."
    )
    rows = [
        {
            "System": point.label,
            "Source": point.group,
            "Accuracy": Estimate(point.value, point.low, point.high),
            f"Points above {model}": None if point is points[-1] else point.value - accuracy,
        }
        for point in points
    ]
    document.table(f"test_task{task.number}", caption, rows)
    document.figure(
        f"test_task{task.number}",
        f"Test accuracy in Task {task.number}, with the intervals of the table above.",
        interval_figure,
        {"Accuracy (%)": points},
    )
