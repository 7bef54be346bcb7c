"""What the probabilities are worth: ROC curves and calibration."""

from typing import Any

import numpy as np

from paraphrase.learning import statistics
from paraphrase.reporting.blocks import Picture
from paraphrase.reporting.canvas import COLOURS, GREY, MARKERS, canvas, legible, render
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation

_ROC_POINTS = 101
_PER_PANEL = 5  # More curves than this cannot be told apart.

Curves = dict[str, tuple[np.ndarray, ...]]


def add_curves(document: Document, evaluation: Evaluation) -> None:
    document.figure(
        f"roc{evaluation.suffix}",
        "ROC curves for the paraphrase class against the rest. The diagonal is chance.",
        _figure(_roc(evaluation), "False positive rate", "True positive rate"),
    )
    document.figure(
        f"calibration{evaluation.suffix}",
        "Calibration, in ten bins of equal width. On the diagonal, a probability means what it "
        "says. A larger mark holds more pairs; the smallest ones are mostly noise.",
        _figure(_calibration(evaluation), "Mean probability given", "Share of paraphrases"),
    )


def add_curve_data(document: Document, evaluations: list[Evaluation]) -> None:
    """The same curves in long form, for `dvc plots`."""
    for name, curves, columns in (
        ("roc", _roc, ("fpr", "tpr")),
        ("calibration", _calibration, ("probability", "observed", "pairs")),
    ):
        rows = [
            {"experiment": experiment, **dict(zip(columns, point, strict=True))}
            for evaluation in evaluations
            for experiment, curve in curves(evaluation).items()
            for point in zip(*curve, strict=True)
        ]
        document.data(name, rows)


def _roc(evaluation: Evaluation) -> Curves:
    curves: Curves = {}
    for name, vote in evaluation.votes.items():
        x, y = statistics.roc_curve(evaluation.truth, vote.probabilities[:, evaluation.positive])
        # x + y is the distance along the staircase, so the points kept are evenly spread.
        kept = np.unique(np.searchsorted(x + y, np.linspace(0, x[-1] + y[-1], _ROC_POINTS)))
        curves[name] = x[kept], y[kept]
    return curves


def _calibration(evaluation: Evaluation) -> Curves:
    return {
        name: statistics.calibration(evaluation.truth, vote.probabilities[:, evaluation.positive])
        for name, vote in evaluation.votes.items()
    }


def _figure(curves: Curves, x_title: str, y_title: str) -> Picture:
    panels = [list(curves)[at : at + _PER_PANEL] for at in range(0, len(curves), _PER_PANEL)]
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    with canvas(4.2 * rows) as figure:
        for number, names in enumerate(panels, start=1):
            axes = figure.add_subplot(rows, columns, number, xlabel=x_title, ylabel=y_title)
            axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.6)
            keys = [_draw(axes, index, *curves[name]) for index, name in enumerate(names)]
            axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
            axes.grid(True)
            axes.legend(
                keys,
                [legible(name, 16) for name in names],
                loc="lower left",
                bbox_to_anchor=(-0.1 * (columns - 1), 1),
                ncols=4 // columns,
                fontsize=9,
                columnspacing=1,
            )
        return render(figure)


def _draw(
    axes: Any, index: int, x: np.ndarray, y: np.ndarray, pairs: np.ndarray | None = None
) -> Any:
    colour, dashes = COLOURS[index], ["-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1))][index]
    (line,) = axes.plot(x, y, color=colour, linestyle=dashes, linewidth=1.4)
    if pairs is None:
        return line
    return line, axes.scatter(x, y, 5 + 150 * pairs / pairs.sum(), colour, marker=MARKERS[index])
