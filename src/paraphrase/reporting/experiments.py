"""Each experiment in detail: its features, every classifier's scores, and its confusion matrix."""

from typing import Any

import numpy as np

from paraphrase.reporting import names
from paraphrase.reporting.confusion import matrix
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.results import Summary

_VOTES = {"soft": "Soft vote", "hard": "Hard vote", "stacking": "Stacking"}


def add_experiments(document: Document, evaluation: Evaluation) -> None:
    classes = evaluation.corpus.classes
    for name, summary in evaluation.summaries.items():
        if name in evaluation.guests:
            continue
        with document.details(f"{name}: {summary.description}" if summary.description else name):
            document.bullets(_facts(summary))
            if summary.spec.kind != "fine-tuned":
                _classifiers(document, evaluation, name)
            document.table(
                f"matrix_{name}",
                f"The confusion matrix of {name} on the test pairs.",
                [
                    {"Label": label}
                    | {f"Predicted {c}": int(n) for c, n in zip(classes, row, strict=True)}
                    for label, row in zip(classes, matrix(evaluation, name), strict=True)
                ],
            )


def add_seeds(document: Document, evaluation: Evaluation) -> None:
    """Seeds are part of a fine-tuned result, so they are not folded away."""
    for name, summary in evaluation.summaries.items():
        if summary.spec.kind == "fine-tuned":
            _classifiers(document, evaluation, name)


def _facts(summary: Summary) -> list[str]:
    facts = {
        "Kind": summary.kind,
        "Families": ", ".join(summary.spec.families),
        f"Features ({len(summary.features)})": ", ".join(summary.features),
        f"Pruned ({len(summary.pruned)})": ", ".join(summary.pruned),
        "Augmentation": "EDA" if summary.spec.augment else "",
        "Folds": "grouped by sentence" if summary.spec.group_folds else "",
        "Choices by": names.in_prose(summary.spec.metric) * (summary.spec.metric != "accuracy"),
        "Voters": names.classifiers(summary.members),
        "Threshold": summary.threshold
        and f"{summary.threshold:g}"
        + ", tuned on held-out pairs" * (summary.spec.threshold == "tuned"),
    }
    return [f"{title}: {value}" for title, value in facts.items() if value]


def _classifiers(document: Document, evaluation: Evaluation, name: str) -> None:
    summary, models = evaluation.summaries[name], evaluation.models[name]
    if not summary.classifiers:
        return
    seeds, folded = summary.spec.kind == "fine-tuned", names.held_out(summary) == "CV"
    rows: list[dict[str, Any]] = []
    for model, swept in summary.classifiers.items():
        row: dict[str, Any] = {"Classifier": names.classifier(model)}
        row |= names.cv_cells(summary, swept)
        if folded:
            row["CV spread"] = swept.cv_spread
        if not seeds:
            row["Voter"] = "yes" if model in summary.members else "no"
        if model in models:
            row |= evaluation.cells(models[model], names.PAPER_METRICS)
        if swept.settings:
            row["Chosen"] = ", ".join(f"{key}={value}" for key, value in swept.settings.items())
        rows.append(row)
    vote = {
        "Classifier": _VOTES[summary.spec.voting] if len(summary.members) > 1 else name,
        **({} if seeds else names.cv_cells(summary, summary)),
    }
    caption = f"in percent. Test scores have {evaluation.level} bootstrap intervals."
    if seeds:
        rows += _over_seeds(evaluation, name)
        aside = " Held-out accuracy is on training pairs set aside, not from cross-validation."
        caption = f"The models of {name}, their mean and their vote, {caption}"
        caption += aside * (not summary.corpus.n_validation)
    else:
        rows.sort(key=lambda row: -row[names.validation(summary, summary.spec.metric)])
        spread = " The spread is the standard deviation of accuracy over folds."
        caption = f"The classifiers of {name}, {caption}{spread * folded}"
    rows.append(vote | evaluation.cells(evaluation.votes[name], names.PAPER_METRICS))
    document.table(f"classifiers_{name}", caption, rows, names.DIGITS)


def _over_seeds(evaluation: Evaluation, name: str) -> list[dict[str, Any]]:
    summary, models = evaluation.summaries[name], evaluation.models[name]
    seeds = [models[seed] for seed in summary.classifiers if seed in models]
    if len(seeds) < 2:
        return []
    mean: dict[str, Any] = {"Classifier": "Mean", names.validation(summary): summary.cv_accuracy}
    spread: dict[str, Any] = {"Classifier": "Standard deviation"}
    for metric in names.PAPER_METRICS:
        draws = np.array([seed.draws[metric] for seed in seeds])
        mean[names.METRICS[metric]] = evaluation.interval(draws.mean(0))
        spread[names.METRICS[metric]] = draws[:, 0].std(ddof=1)
    return [mean, spread]
