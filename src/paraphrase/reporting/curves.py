"""What the probabilities are worth: ROC curves and calibration."""

import math

from paraphrase.reporting import measures
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.plots import unit_curves

_KINDS = {
    "roc": (
        "ROC curves for the paraphrase class against the rest. The diagonal is chance.",
        ("False positive rate", "True positive rate"),
        ("fpr", "tpr"),
    ),
    "calibration": (
        "Calibration, in ten bins of equal width. On the diagonal, a probability means what it "
        "says. A larger mark holds more pairs; the smallest ones are mostly noise.",
        ("Mean probability given", "Share of paraphrases"),
        ("probability", "observed", "pairs"),
    ),
}


def add_curves(document: Document, evaluation: Evaluation) -> None:
    """As figures, and in long form for `dvc plots`."""
    found = {
        name: evaluation.recall(measures.curves, v.truth, v.probabilities[:, evaluation.positive])
        for name, v in evaluation.votes.items()
        if not math.isnan(v.score("brier"))
    }
    for kind, (caption, axes, columns) in _KINDS.items() if found else ():
        curves = {name: both[kind] for name, both in found.items()}
        document.figure(f"{kind}{evaluation.suffix}", caption, unit_curves, curves, *axes)
        rows = [
            {"experiment": name, **dict(zip(columns, point, strict=True))}
            for name, curve in curves.items()
            for point in zip(*curve, strict=True)
        ]
        document.data(kind, rows)
