"""SHAP importance for each family, as bars beside a beeswarm."""

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from paraphrase.reporting import names
from paraphrase.reporting.blocks import Picture
from paraphrase.reporting.canvas import COLOURS, GREY, canvas, legible, render
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation

_DOTS = 300  # Per feature.
_FEATURES = 40  # Per figure; the table has them all.


def add_importance(document: Document, evaluation: Evaluation) -> None:
    summaries = evaluation.summaries.values()
    document.paragraph(
        "Tree SHAP values of an XGBoost model fitted to one family, on the training pairs. Bars "
        "give the mean absolute value, by which pruning judges a feature. Dots are a sample of "
        "pairs: to the right of zero, the feature pushed towards “paraphrase”. A feature that "
        "repeats another can get no credit, so a zero does not show that it is uninformative."
    )
    for family, values in evaluation.run.shap.items():
        name = f"shap_{family}{evaluation.suffix}"
        importance = values.groupby("feature", sort=False)["magnitude"].mean()
        importance = importance.sort_values(ascending=False, kind="stable")
        pruned_in = {f: [s.id for s in summaries if f in s.pruned] for f in importance.index}
        pruned = [feature for feature, where in pruned_in.items() if where]
        cut = f" The {_FEATURES} most important are shown." if len(importance) > _FEATURES else ""
        document.figure(
            name,
            f"SHAP importance in the {family} family.{cut} "
            f"Pruned in at least one experiment: {names.listed(pruned or ['none'])}.",
            _figure(values, importance.head(_FEATURES), pruned, evaluation.run.seed),
        )
        with document.details(f"Importance in the {family} family, as a table"):
            rows = [
                {"Feature": f, "Mean |SHAP|": value, "Pruned in": ", ".join(pruned_in[f]) or None}
                for f, value in importance.items()
            ]
            document.table(name, f"SHAP importance in the {family} family.", rows, 4)


def _swarm(shap: np.ndarray, span: float, generator: np.random.Generator) -> np.ndarray:
    """Vertical offsets, wider where more dots share a value."""
    bins = ((shap - shap.min()) / span * 60).astype(int)
    crowd = np.bincount(bins)[bins]
    return generator.uniform(-0.38, 0.38, len(shap)) * np.sqrt(crowd / crowd.max())


def _figure(values: pd.DataFrame, importance: pd.Series, pruned: list[str], seed: int) -> Picture:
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
            axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        scale = figure.colorbar(
            cloud, ax=swarm, location="top", aspect=30, pad=0.02, shrink=0.7, fraction=0.3
        )
        scale.set_ticks([0, 1], labels=["low feature value", "high"], size=9)
        return render(figure)
