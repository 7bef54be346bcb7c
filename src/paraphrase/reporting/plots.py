"""The figures of one kind of data each: confusion matrices, curves and SHAP values."""

from typing import Any

import numpy as np

from paraphrase.reporting.blocks import Picture, decimal
from paraphrase.reporting.canvas import COLOURS, GREY, MARKERS, WIDTH, canvas, legible, render

_PER_PANEL = 5  # More curves than this cannot be told apart.
_DOTS = 300  # Per feature.

Curves = dict[str, tuple[np.ndarray, ...]]


def heat_figure(
    rows: list[str], columns: list[str], values: np.ndarray, shades: np.ndarray, digits: int
) -> Picture:
    """A table of values, each shaded from 0 for white to 1. NaN leaves a cell empty."""
    with canvas(0.7 + len(rows) * (0.45 if len(rows) < 12 else 0.21)) as figure:
        axes = figure.add_subplot(frame_on=False)
        axes.pcolormesh(shades, cmap="Blues", vmin=0, vmax=1, edgecolor="white")
        for (row, column), value in np.ndenumerate(values):
            ink = "white" if shades[row, column] > 0.6 else "black"
            text = "" if np.isnan(value) else decimal(value, digits)
            axes.text(column + 0.5, row + 0.5, text, color=ink, ha="center", va="center_baseline")
        titles = [legible(column, 56 // len(columns)) for column in columns]
        axes.set_xticks(np.arange(len(columns)) + 0.5, titles)
        axes.set_yticks(np.arange(len(rows)) + 0.5, [legible(row, 44) for row in rows])
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.invert_yaxis()
        return render(figure)


def confusion_figure(classes: list[str], matrices: dict[str, np.ndarray]) -> Picture:
    labels = [legible(label, 12) for label in classes]
    k, n = len(labels), len(matrices)
    columns = min(n, 4 if k == 2 and n != 9 else 3 if k <= 3 else 2 if k <= 6 else 1)
    rows, long = -(-n // columns), max(map(len, labels)) > 4
    pitch = min(0.7 + 0.4 * k, WIDTH / columns)
    step = np.array([k + 0.3, 1.5 * k])  # From one matrix to the next, in cells.
    # All on one pair of axes, which takes a fraction of the time of a pair for each.
    with canvas(0.6 + 0.7 * long + rows * pitch) as figure:
        axes = figure.add_subplot(frame_on=False, xlabel="Predicted", ylabel="Label")
        for number, (name, counts) in enumerate(matrices.items()):
            x, y = step * divmod(number, columns)[::-1]
            shares = counts / np.maximum(1, counts.sum(1, keepdims=True))
            edges = x + np.arange(k + 1), y + np.arange(k + 1)
            axes.pcolormesh(*edges, shares, cmap="Blues", vmin=0, vmax=1, edgecolor="white")
            for (row, column), count in np.ndenumerate(counts):
                ink = "white" if shares[row, column] > 0.6 else "black"
                at = x + column + 0.5, y + row + 0.5
                axes.text(*at, count, color=ink, ha="center", va="center", in_layout=False)
            axes.text(x + k / 2, y - 0.05, legible(name, 60 // columns), ha="center", va="bottom")
        centres = np.arange(k) + 0.5
        across = np.add.outer(step[0] * np.arange(columns), centres).ravel()
        down = np.add.outer(step[1] * np.arange(rows), centres).ravel()
        axes.set_xticks(across, labels * columns, rotation=90 * long)
        axes.set_yticks(down, labels * rows)
        axes.set(xlim=(0, across[-1] + 0.5), ylim=(down[-1] + 0.5, 0))
        axes.tick_params(length=0)
        return render(figure)


def unit_curves(curves: Curves, x_title: str, y_title: str) -> Picture:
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


def _swarm(shap: np.ndarray, span: float, generator: np.random.Generator) -> np.ndarray:
    """Vertical offsets, wider where more dots share a value."""
    bins = ((shap - shap.min()) / span * 60).astype(int)
    crowd = np.bincount(bins)[bins]
    return generator.uniform(-0.38, 0.38, len(shap)) * np.sqrt(crowd / crowd.max())


def shap_figure(values: Any, importance: Any, pruned: list[str], seed: int) -> Picture:
    """`values` is a family's table in `Result.shap`, and `importance` a Series by feature."""
    generator = np.random.default_rng(seed)
    span = float(np.ptp(values["shap"].to_numpy())) or 1.0
    features, dots = values.groupby("feature", sort=False), []
    for row, feature in enumerate(importance.index):
        own = features.get_group(feature)
        own = own.iloc[generator.permutation(len(own))[:_DOTS]]
        shap, rank = own["shap"].to_numpy(float), (own["value"].rank() - 0.5) / len(own)
        dots.append(np.column_stack([shap, row + _swarm(shap, span, generator), rank]))
    x, y, colour = np.concatenate(dots).T

    with canvas(1.3 + 0.22 * len(importance)) as figure:
        bars, swarm = figure.subplots(1, 2, width_ratios=[2, 3])
        rows = range(len(importance))
        bars.hlines(rows, 0, importance.to_numpy(), color=COLOURS[0], linewidth=9)
        bars.set_xlim(0, 1.05 * importance.max() or 1)
        bars.set_yticks(rows, [legible(feature) for feature in importance.index], size=9)
        bars.tick_params(axis="y", length=0)
        for row, (feature, value) in enumerate(importance.items()):
            if feature in pruned:
                bars.text(value, row, " × pruned", color=COLOURS[3], va="center", size=9)
        swarm.axvline(0, color=GREY, linewidth=0.6, zorder=0)
        cloud = swarm.scatter(
            x, y, 5, colour, cmap="cividis", vmin=0, vmax=1, linewidths=0, rasterized=True
        )
        swarm.set_yticks([])
        swarm.spines["left"].set_visible(False)
        for axes, title in ((bars, "Mean |SHAP|"), (swarm, "SHAP value")):
            axes.set(xlabel=title, ylim=(len(importance) - 0.4, -0.6))
            axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        scale = figure.colorbar(
            cloud, ax=swarm, location="top", aspect=30, pad=0.02, shrink=0.7, fraction=0.3
        )
        scale.set_ticks([0, 1], labels=["low feature value", "high"], size=9)
        return render(figure)
