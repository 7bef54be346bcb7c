"""What a report calls things."""

from collections.abc import Iterable

from paraphrase.reporting.blocks import Leaky
from paraphrase.results import Summary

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
DIGITS = {"MCC": 3, "ROC AUC": 3, "Brier": 3}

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


def classifier(name: str) -> str:
    return _CLASSIFIERS.get(name, name.replace("_", " ").capitalize())


def classifiers(names: Iterable[str]) -> str | None:
    return ", ".join(map(classifier, names)) or None


def validation(summary: Summary) -> str:
    """The column under which this experiment's `cv_accuracy` stands."""
    return "Held-out accuracy" if summary.spec.kind == "fine-tuned" else "CV accuracy"


def leaky(summary: Summary) -> bool:
    return bool(summary.spec.augment and summary.spec.augment.leaky)


def cv(summary: Summary, score: float | None) -> float | None:
    """One of this experiment's cross-validation scores, as a cell."""
    return Leaky(score) if score is not None and leaky(summary) else score


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
