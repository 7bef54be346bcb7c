"""General charts: dots with intervals, grouped bars, and lines."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from paraphrase.reporting.blocks import Estimate, Picture, decimal
from paraphrase.reporting.canvas import COLOURS, GREY, MARKERS, canvas, legible, render


class Point(NamedTuple):
    """Points with one `label` share a row; points of one `group` share a colour and a shape."""

    label: str
    value: float
    low: float = math.nan
    high: float = math.nan
    group: str = ""


class Mark(NamedTuple):
    """The scores at one value of a setting."""

    line: str
    x: float
    cv: float
    test: Estimate


Panels = Mapping[str, Sequence[Point]]
"""Panels side by side, by the title of their axis. They share their rows."""


def interval_figure(
    panels: Panels,
    reference: Mapping[str, float] | None = None,
    reference_label: str = "",
    muted: str | None = None,
) -> Picture:
    """Dots and intervals. `reference` puts a dashed line in the panels that it names.

    The group `muted` is drawn in grey, so that the others stand out.
    """
    from matplotlib.lines import Line2D

    rows, groups = _rows(panels), _groups(panels)
    looks = {group: _look(i) for i, group in enumerate(g for g in groups if g != muted)}
    if muted in groups:
        looks[str(muted)] = _look(0) | {"color": GREY, "markerfacecolor": "white"}
    depth = max(map(len, rows.values()))
    with canvas(_height(rows, 0.13 + 0.12 * depth)) as figure:
        for axes, (title, points) in zip(_axes(figure, panels), panels.items(), strict=True):
            for group, look in looks.items():
                own = [point for point in points if point.group == group]
                y = [_position(point, rows, 0.6 / depth) for point in own]
                low, high = [point.low for point in own], [point.high for point in own]
                axes.hlines(y, low, high, color=look["color"], linewidth=1.5)
                axes.plot([point.value for point in own], y, **look)
            if reference and title in reference:
                axes.axvline(reference[title], color=GREY, linestyle="--", linewidth=1, zorder=1)
        keys = {group: Line2D([], [], **look) for group, look in looks.items()}
        keys[reference_label] = Line2D([], [], color=GREY, linestyle="--", linewidth=1)
        _legend(figure, keys)
        return render(figure)


def bar_figure(panels: Panels, digits: int = 2) -> Picture:
    """Grouped bars from zero, each with its value, and with its interval if it has one."""
    from matplotlib.patches import Patch

    rows, groups = _rows(panels), _groups(panels)
    depth = max(map(len, rows.values()))
    with canvas(_height(rows, 0.12 + 0.19 * depth)) as figure:
        for axes, points in zip(_axes(figure, panels), panels.values(), strict=True):
            for index, group in enumerate(groups):
                own = [p for p in points if p.group == group and not math.isnan(p.value)]
                y = [_position(point, rows, 0.8 / depth) for point in own]
                axes.barh(y, [point.value for point in own], 0.8 / depth, **_fill(index))
                axes.hlines(y, [p.low for p in own], [p.high for p in own], color="black")
                for at, point in zip(y, own, strict=True):
                    end = np.nanmax([point.value, point.high, 0])
                    axes.text(end, at, f" {decimal(point.value, digits)}", va="center", size=8)
            axes.margins(x=0.1 * len(panels) + 0.05)
            axes.grid(False)
        _legend(figure, {group: Patch(**_fill(index)) for index, group in enumerate(groups)})
        return render(figure)


def curve_figure(curves: Mapping[str, Sequence[Mark]], axis: str, source: str) -> Picture:
    """A row per setting, with validation and test scores. A line's marks are in order."""
    lines = list(dict.fromkeys(mark.line for marks in curves.values() for mark in marks))
    keys = {}
    with canvas(0.4 + 2.8 * len(curves) + 0.2 * len(lines)) as figure:
        rows = figure.subplots(len(curves), 2, squeeze=False, sharex="row", sharey="row")
        for (cv, test), (setting, marks) in zip(rows, curves.items(), strict=True):
            for line in dict.fromkeys(mark.line for mark in marks):
                look = _look(lines.index(line)) | {"linestyle": "-"}
                x, y, *scores = np.array([(m.x, m.cv, *m.test) for m in marks if m.line == line]).T
                cv.plot(x, y, **look)
                name = line or "otherwise unvaried" * (len(lines) > 1)
                (keys[name],) = test.plot(x, scores[0], **look)
                test.vlines(x, *scores[1:], color=look["color"], linewidth=1, alpha=0.6)
            values = sorted({mark.x for mark in marks})
            wide = 0 < 30 * values[0] < values[-1]
            cv.set(ylabel=axis, xscale="log" if wide else "linear")
            # The default labels of a logarithmic axis are formulas, which `canvas` turns off.
            cv.xaxis.set_major_formatter("{x:g}")
            if len(values) <= 7:
                cv.set_xticks(values)
            for axes, title in ((cv, f"Held out, on {source} pairs"), (test, "Test")):
                axes.set(title=title, xlabel=legible(setting))
                axes.grid(True)
        _legend(figure, keys)
        return render(figure)


def _rows(panels: Panels) -> dict[str, list[str]]:
    """Each row's label, with the groups that it holds."""
    points = [point for panel in panels.values() for point in panel]
    present = {(point.label, point.group) for point in points}
    groups = _groups(panels)
    return {p.label: [group for group in groups if (p.label, group) in present] for p in points}


def _groups(panels: Panels) -> list[str]:
    return list(dict.fromkeys(point.group for panel in panels.values() for point in panel))


def _height(rows: Mapping[str, list[str]], pitch: float) -> float:
    wrapped = any("\n" in legible(label) for label in rows)
    return 1.3 + len(rows) * max(pitch, 0.38 * wrapped)


def _position(point: Point, rows: Mapping[str, list[str]], step: float) -> float:
    present = rows[point.label]
    offset = present.index(point.group) - (len(present) - 1) / 2
    return list(rows).index(point.label) + offset * step


def _axes(figure: Any, panels: Panels) -> list[Any]:
    labels = [legible(label) for label in _rows(panels)]
    row = list(figure.subplots(1, len(panels), squeeze=False)[0])
    for axes, title in zip(row, panels, strict=True):
        axes.set(xlabel=legible(title, 52 // len(panels)), ylim=(len(labels) - 0.4, -0.6))
        axes.set_yticks(range(len(labels)), labels if axes is row[0] else [""] * len(labels))
        axes.tick_params(axis="y", length=0)
        axes.locator_params(axis="x", nbins=max(3, 8 // len(panels)), steps=[1, 2, 5, 10])
        axes.grid(True)
    return row


def _look(index: int) -> dict[str, Any]:
    colour, marker = COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]
    return {"color": colour, "marker": marker, "markersize": 5.5, "linestyle": ""}


def _fill(index: int) -> dict[str, Any]:
    hatch = ["", "///", "...", "xxx"][index % 4]
    return {"facecolor": COLOURS[index % len(COLOURS)], "hatch": hatch, "edgecolor": "white"}


def _legend(figure: Any, keys: Mapping[str, Any]) -> None:
    named = {legible(name): key for name, key in keys.items() if name}
    if named:
        columns = max(1, 84 // (max(map(len, named)) + 7))
        figure.legend(named.values(), named, loc="outside upper center", ncols=columns)
