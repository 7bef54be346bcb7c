"""Measure each feature's SHAP importance within its family. `select` applies the thresholds."""

import numpy as np
import pandas as pd

from paraphrase.learning.pruning import PruneSettings, importance, shap_values
from paraphrase.paramfile import ParamFile
from paraphrase.progress import progress
from paraphrase.stages.common import (
    CORPUS_INFO,
    IMPORTANCE,
    INPUTS,
    ORIGINAL,
    SHAP,
    TRAIN_LABELS,
    features_path,
    read_json,
    run,
    write_json,
)

PLOTTED_PAIRS = 5000


def main() -> None:
    settings = ParamFile().section("prune", PruneSettings)
    classes, y = np.unique(pd.read_parquet(TRAIN_LABELS)["label"], return_inverse=True)
    positive = list(classes).index(read_json(CORPUS_INFO)["positive"])
    plotted = np.linspace(0, len(y) - 1, min(len(y), PLOTTED_PAIRS)).astype(int)

    importances, plots = {}, []
    for family in progress(read_json(INPUTS / "families.json"), "SHAP", unit="family"):
        path = features_path(family, ORIGINAL)
        columns = read_json(path.with_suffix(".json"))["features"]
        if not columns:
            continue
        table = pd.read_parquet(path, columns=columns, filters=[("split", "==", "train")])
        values = shap_values(table, y, settings)
        importances[family] = importance(table, values)
        plot = table.iloc[plotted].melt(var_name="feature")
        plots.append(
            plot.assign(
                family=family,
                shap=values[plotted, :, positive].ravel(order="F"),
                magnitude=plot["feature"].map(importances[family]),
            )
        )
    write_json(IMPORTANCE, importances)
    (pd.concat(plots) if plots else pd.DataFrame({"family": []})).to_parquet(SHAP, index=False)


if __name__ == "__main__":
    run(main)
