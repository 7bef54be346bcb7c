"""What a report calls things."""

from collections.abc import Iterable

from paraphrase.reporting.blocks import Leaky
from paraphrase.results import ClassifierSummary, Summary
from paraphrase.settings import rewritten
from paraphrase.spec import placeless, spelled

BASELINE = "Majority class"
METRICS = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "macro_f1": "Macro F1",
    "balanced_accuracy": "Balanced accuracy",
    "mcc": "MCC",
    "roc_auc": "ROC AUC",
    "brier": "Brier",
}
PAPER_METRICS = ("accuracy", "precision", "recall", "f1")
DIGITS = {
    f"{source}{title}{part}": 3
    for source in ("", "CV ", "Validation ", "Held-out ")
    for title in ("MCC", "ROC AUC", "Brier")
    for part in ("", " difference")
}

_CLASSIFIERS = {
    "xgboost": "XGBoost",
    "adaboost": "AdaBoost",
    "knn": "kNN",
    "lightgbm": "LightGBM",
    "svm": "SVM",
    "majority": "Majority class",
    "naive_bayes": "Naive Bayes",
    "nystroem_svm": "Nyström SVM",
}


def in_prose(metric: str) -> str:
    title = METRICS[metric]
    return title if title.isupper() else title[0].lower() + title[1:]


def digits(metric: str) -> int:
    return DIGITS.get(METRICS[metric], 2)


def classifier(name: str) -> str:
    return name if "." in name else _CLASSIFIERS.get(name, name.replace("_", " ").capitalize())


def variant(summary: Summary) -> str:
    return summary.description or spelled(rewritten(summary.varied, placeless))


def classifiers(names: Iterable[str]) -> str | None:
    return ", ".join(map(classifier, names)) or None


def held_out(summary: Summary) -> str:
    """What this experiment's choices were made on."""
    if summary.corpus.n_validation:
        return "Validation"
    return "Held-out" if summary.spec.kind == "fine-tuned" else "CV"


def validation(summary: Summary, metric: str = "accuracy") -> str:
    """The column under which its `cv_accuracy` stands, or its `cv_score`."""
    return f"{held_out(summary)} {in_prose(metric)}"


def cv_cells(summary: Summary, scored: Summary | ClassifierSummary) -> dict[str, float | None]:
    """Accuracy, and the score that choices were made by if that is another."""
    scores = {"accuracy": scored.cv_accuracy}
    scores.setdefault(summary.spec.metric, scored.cv_score)
    return {validation(summary, metric): cv(summary, score) for metric, score in scores.items()}


def leaky(summary: Summary) -> bool:
    return bool(summary.spec.augment and summary.spec.augment.leaky)


def cv(summary: Summary, score: float | None) -> float | None:
    """One of this experiment's cross-validation scores, as a cell."""
    return Leaky(score) if score is not None and leaky(summary) else score


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
