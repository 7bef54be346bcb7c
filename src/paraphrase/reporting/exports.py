"""What programs read: `metrics.json` and each experiment's predictions."""

import json
import math
from pathlib import Path
from typing import Any

from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.names import METRICS


def add_predictions(document: Document, evaluation: Evaluation) -> None:
    classes, ids = evaluation.corpus.classes, evaluation.pairs["id"].tolist()
    for name, vote in evaluation.votes.items():
        probability = vote.probabilities[:, evaluation.positive].tolist()
        rows = zip(ids, evaluation.labels, vote.predicted, probability, strict=True)
        document.data(
            name,
            (
                {
                    "id": pair,
                    "label": classes[label],
                    "predicted": classes[answer],
                    "probability": p,
                }
                for pair, label, answer, p in rows
            ),
            folder="predictions",
            digits=6,
        )


def write_metrics(evaluations: list[Evaluation], path: Path) -> None:
    metrics = {name: _metrics(each, name) for each in evaluations for name in each.votes}
    path.write_bytes(json.dumps(metrics, indent=2, allow_nan=False).encode() + b"\n")


def _metrics(evaluation: Evaluation, name: str) -> dict[str, Any]:
    summary, metrics = evaluation.summaries[name], {}
    for metric, draws in evaluation.votes[name].draws.items():
        for end, value in zip(("", "_low", "_high"), evaluation.interval(draws), strict=True):
            metrics[metric + end] = _number(value)
    cv_accuracy = _number(summary.cv_accuracy)
    method = "held-out" if summary.kind == "fine-tuned" else "cross-validation"
    # Scores first, since `dvc metrics show` and `dvc exp show` keep this order.
    return {
        **{metric: metrics[metric] for metric in METRICS},
        "cv_accuracy": cv_accuracy,
        "cv_method": None if cv_accuracy is None else method,
        "members": summary.members,
        "n_features": len(summary.features),
        **metrics,
    }


def _number(value: float) -> float | None:
    return None if math.isnan(value) else round(value, 4) + 0.0
