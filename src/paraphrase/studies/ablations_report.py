"""What each ablation changed, with paired intervals and tests."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from paraphrase.learning import statistics
from paraphrase.paramfile import ParamFile
from paraphrase.reporting import names
from paraphrase.reporting.blocks import Estimate, PValue
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.settings import ReportSettings
from paraphrase.stages.common import read_json, run
from paraphrase.studies.ablations import BASELINE, ablation_path
from paraphrase.studies.publishing import start

AXIS = "Change in cross-validation accuracy (points)"


def _changes(right: pd.DataFrame, settings: ReportSettings, seed: int) -> list[dict[str, Any]]:
    variants, base = right.drop(columns=BASELINE), right[BASELINE].to_numpy()
    gains = 100 * (variants.to_numpy(float) - base[:, None]) / len(base)
    resamples = statistics.resample(len(base), settings.resamples, seed)
    draws = np.concatenate([weights @ gains for weights in resamples])
    p_values = statistics.holm([statistics.mcnemar(variants[v].to_numpy(), base) for v in variants])
    rows = []
    for column, (variant, p) in enumerate(zip(variants, p_values, strict=True)):
        bounds = statistics.percentile_interval(draws[:, column], settings.alpha)
        change = Estimate(gains[:, column].sum(), *bounds)
        verdict = "better" if change.value > 0 else "worse"
        rows.append(
            {
                "Variant": variant,
                "CV accuracy": 100 * variants[variant].mean(),
                "Change": change,
                "Holm p": PValue(p),
                "Verdict": verdict if p <= settings.alpha else "within noise",
            }
        )
    return rows


def add_ablation(document: Document, name: str, settings: ReportSettings) -> dict[str, Any]:
    """Gives the ablation's description, with each variant's `accuracy`."""
    right = pd.read_parquet(ablation_path(name))
    about: dict[str, Any] = read_json(ablation_path(name).with_name("about.json"))
    rows = _changes(right, settings, int(about["signature"]["seed"]))
    accuracy = (100 * right.mean()).round(4).to_dict()
    real = [
        f"{row['Variant']} ({row['Verdict']})" for row in rows if row["Holm p"] <= settings.alpha
    ]

    document.heading(about["title"])
    document.paragraph(
        f"The features of {about['experiment']}, with one change at a time, under "
        f"{about['folds']}-fold cross-validation on the {len(right):,} training pairs. Voters: "
        f"{names.classifiers(about['classifiers'])}. "
        + (f"Beyond noise: {names.listed(real)}." if real else "No change is beyond noise.")
    )
    level = f"{100 * (1 - settings.alpha):g}%"
    document.table(
        f"ablation_{name}",
        f"Accuracy in percent, and its change with an uncorrected {level} paired bootstrap "
        "interval. McNemar's test is Holm-corrected over the table. Both take the out-of-fold "
        "predictions as independent, which understates the noise somewhat.",
        [{"Variant": BASELINE, "CV accuracy": accuracy[BASELINE]}, *rows],
    )
    if rows:
        points = [Point(row["Variant"], *row["Change"]) for row in rows]
        figure = interval_figure({AXIS: points}, {AXIS: 0}, "No change")
        document.figure(
            f"ablation_{name}", f"{about['title']}: changes with {level} intervals.", figure
        )
    return about | {"accuracy": accuracy}


def main(folder: str) -> None:
    params = ParamFile()
    settings = params.section("report", ReportSettings)
    document = start(settings)
    metrics = {}
    signature: dict[str, str] = {}
    for name in params.values["ablations"]:
        about = add_ablation(document, name, settings)
        signature |= about["signature"]
        for variant, accuracy in about["accuracy"].items():
            key = f"{name}_{variant}".replace(" ", "_")
            metrics[key] = {"cv_accuracy": accuracy, "members": about["classifiers"]}
    document.signature(signature)
    document.write(Path(folder))
    Path(folder, "metrics.json").write_bytes(json.dumps(metrics, indent=2).encode() + b"\n")


if __name__ == "__main__":
    run(main)
