"""What EDA does to test scores, and what leaking copies do to cross-validation."""

from pathlib import Path
from typing import Any

from paraphrase.errors import UserError
from paraphrase.paramfile import ParamFile
from paraphrase.reporting import names
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.comparisons import compare
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.settings import ReportSettings
from paraphrase.stages.common import run
from paraphrase.stages.result_files import read_result
from paraphrase.studies.augmentation import AugmentationStudy, Variant
from paraphrase.studies.publishing import evaluate, publish, scores_row, start
from paraphrase.studies.source import Source


def _add_effects(document: Document, evaluation: Evaluation, base: str, sound: list[str]) -> None:
    votes = evaluation.votes
    rows: dict[str, dict[str, Any]] = {name: {"Run": name} for name in sound if name != base}
    panels, findings = {}, []
    for metric in ("accuracy", "recall"):
        title = names.METRICS[metric]
        tested = compare(evaluation, [(votes[name], votes[base], metric) for name in rows])
        found = dict(zip(rows, tested, strict=True))
        for name, difference in found.items():
            cells = {f"{title} change": difference.estimate, f"{title} Holm p": difference.adjusted}
            rows[name] = rows[name] | cells
        panels[f"Change in {metric} (points)"] = [Point(n, *d.estimate) for n, d in found.items()]
        real = [f"{n} ({d.estimate.value:+.2f})" for n, d in found.items() if d.significant]
        findings.append(f"{title} changes beyond noise in {names.listed(real or ['no run'])}.")
    document.heading("What augmentation does")
    document.paragraph(" ".join(findings))
    caption = f"Test scores in percent, with {evaluation.level} bootstrap intervals."
    document.table("runs", caption, (scores_row(evaluation, name) for name in sound))
    if rows:
        caption = f"Each run minus {base}, on the test pairs, with {evaluation.level} intervals."
        document.table("effects", f"{caption} Holm's family is each p column.", rows.values())
        figure = interval_figure(panels, dict.fromkeys(panels, 0.0), "No change")
        document.figure("effects", caption, figure)


def _add_leak(document: Document, evaluation: Evaluation, variants: dict[str, Variant]) -> None:
    leaked = [variant.eda for variant in variants.values() if variant.leaky]
    if not leaked:
        return
    document.heading("When copies cross folds")
    document.paragraph(
        "The runs marked leaky are wrong on purpose. They shuffle augmented copies into folds as "
        "if they were pairs of their own, so a model is validated on near-duplicates of its "
        "training rows. Their cross-validation scores are not results.",
        prominent=True,
    )
    rows, points = [], []
    for name, variant in variants.items():
        if variant.eda not in leaked:
            continue
        summary = evaluation.summaries[name]
        for model, found in summary.classifiers.items():
            test = evaluation.models[name][model].score("accuracy")
            rows.append(
                {
                    "Run": name,
                    "Folds": "leaky" if variant.leaky else "sound",
                    "Classifier": names.classifier(model),
                    "CV accuracy": found.cv_accuracy,
                    "Test accuracy": test,
                    "k": found.settings.get("n_neighbors"),
                    "Voter": "yes" if model in summary.members else "no",
                }
            )
            points.append(Point(name, found.cv_accuracy - test, group=names.classifier(model)))
    document.table("leak", "Accuracy in percent, with sound and with leaky folds.", rows)
    axis = "Cross-validation minus test accuracy (points)"
    figure = interval_figure({axis: points}, {axis: 0}, "No gap")
    document.figure("leak", "How far cross-validation overstates each classifier.", figure)
    leaky = (scores_row(evaluation, name) for name, variant in variants.items() if variant.leaky)
    document.table("leaky_runs", "The votes that leaky folds choose.", leaky)


def main(folder: str) -> None:
    params = ParamFile()
    study = params.section("study", AugmentationStudy)
    variants = params.section("variants", dict[str, Variant])
    settings = params.section("report", ReportSettings)
    base = next((name for name, variant in variants.items() if not variant.eda), None)
    if base is None:
        raise UserError("variants: add one without `eda`, for the others to be compared with.")
    results = {name: read_result(name) for name in variants}
    evaluation = evaluate(Source(study.pipeline, study.experiment), results, settings)
    document = start(settings)
    document.paragraph(
        f"The features of {study.experiment}, under {study.folds}-fold cross-validation. The best "
        f"of these vote: {names.classifiers(study.classifiers)}."
    )
    _add_effects(document, evaluation, base, [n for n, v in variants.items() if not v.leaky])
    _add_leak(document, evaluation, variants)
    publish(document, evaluation, Path(folder))


if __name__ == "__main__":
    run(main)
