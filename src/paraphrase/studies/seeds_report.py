"""How far the scores and the voters move with the seed alone."""

from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from paraphrase.paramfile import ParamFile
from paraphrase.reporting import names
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.settings import ReportSettings
from paraphrase.stages.common import DATA, run
from paraphrase.stages.result_files import read_result
from paraphrase.studies.publishing import evaluate, publish, scores_row, start
from paraphrase.studies.seeds import SeedStudy, run_id
from paraphrase.studies.source import Source

METRICS = {"accuracy": "Accuracy", "f1": "F1"}


def _add_spread(document: Document, evaluation: Evaluation, runs: dict[str, list[str]]) -> None:
    rows: dict[str, dict[str, Any]] = {name: {"Experiment": name} for name in runs}
    panels: dict[str, list[Point]] = {f"{title} (%)": [] for title in METRICS.values()}
    for name, ids in runs.items():
        for metric, title in METRICS.items():
            scores = [evaluation.votes[id_].score(metric) for id_ in ids]
            mean, low, high = fmean(scores), min(scores), max(scores)
            figures = {"mean": mean, "SD": stdev(scores), "lowest": low, "highest": high}
            rows[name] |= {f"{title} {key}": value for key, value in figures.items()}
            panels[f"{title} (%)"].append(Point(name, mean, low, high))
    widest = max(row["Accuracy highest"] - row["Accuracy lowest"] for row in rows.values())
    document.heading("Spread")
    document.paragraph(
        f"The seed alone moves an experiment's test accuracy by up to {widest:.2f} points. It "
        "sets the folds, and so k and the voters, and the classifiers' own randomness."
    )
    caption = "Test scores over the seeds, in percent. SD is the sample standard deviation."
    document.table("spread", caption, rows.values())
    document.figure(
        "spread", "The mean over seeds, with the lowest and the highest.", interval_figure(panels)
    )


def _add_voters(document: Document, evaluation: Evaluation, runs: dict[str, list[str]]) -> None:
    summaries = evaluation.summaries
    classifiers = dict.fromkeys(c for summary in summaries.values() for c in summary.classifiers)
    document.heading("Voters")
    document.table(
        "voters",
        "Under how many of the seeds each classifier is a voter.",
        (
            {"Classifier": names.classifier(classifier)}
            | {n: sum(classifier in summaries[i].members for i in ids) for n, ids in runs.items()}
            for classifier in classifiers
        ),
    )


def main(folder: str) -> None:
    params = ParamFile()
    study, settings = params.section("study", SeedStudy), params.section("report", ReportSettings)
    runs = {name: [run_id(name, seed) for seed in study.seeds] for name in study.experiments}
    results = {id_: read_result(id_, DATA / name) for name, ids in runs.items() for id_ in ids}
    evaluation = evaluate(Source(study.pipeline, study.experiments[0]), results, settings)
    document = start(settings)
    _add_spread(document, evaluation, runs)
    _add_voters(document, evaluation, runs)
    document.heading("Each run")
    caption = f"Test scores in percent, with {evaluation.level} bootstrap intervals."
    document.table("runs", caption, (scores_row(evaluation, id_) for id_ in results))
    publish(document, evaluation, Path(folder))


if __name__ == "__main__":
    run(main)
