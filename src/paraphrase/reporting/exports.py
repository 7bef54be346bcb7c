"""What programs read: `metrics.json` and each experiment's predictions."""

import math
from typing import Any

from paraphrase.reporting import names
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.results import VOTE


def add_predictions(document: Document, evaluation: Evaluation) -> None:
    classes, ids = evaluation.corpus.classes, evaluation.pairs["id"].tolist()
    for name, models in evaluation.models.items():
        if name in evaluation.guests:
            continue
        vote = models[VOTE]
        probability = vote.probabilities[:, evaluation.positive].tolist()
        rows = [
            {"id": pair, "label": classes[label], "predicted": classes[answer], "probability": p}
            for pair, label, answer, p in zip(
                ids, evaluation.labels, vote.predicted, probability, strict=True
            )
        ]
        document.data(name, rows, folder="predictions", digits=6)


def metrics_of(evaluation: Evaluation, name: str) -> dict[str, Any]:
    summary, metrics = evaluation.results[name].summary, {}
    for metric, draws in evaluation.models[name][VOTE].draws.items():
        for end, value in zip(("", "_low", "_high"), evaluation.interval(draws), strict=True):
            metrics[metric + end] = _number(value)
    cv_accuracy, metric = _number(summary.cv_accuracy), summary.spec.metric
    method = names.held_out(summary).replace("CV", "cross-validation").lower()
    # Scores first, since `dvc metrics show` and `dvc exp show` keep this order.
    return {
        **{key: metrics[key] for key in names.METRICS},
        "cv_accuracy": cv_accuracy,
        "cv_method": None if cv_accuracy is None else "leaky " * names.leaky(summary) + method,
        **({f"cv_{metric}": _number(summary.cv_score)} if metric != "accuracy" else {}),
        **({"threshold": summary.threshold} if summary.threshold else {}),
        "members": summary.members,
        "n_features": len(summary.features),
        **metrics,
        "signature": summary.signature,
    }


def _number(value: float | None) -> float | None:
    return None if value is None or math.isnan(value) else round(value, 4) + 0.0
