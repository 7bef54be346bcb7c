"""The parts that the reports of studies with test scores share."""

from pathlib import Path
from typing import Any

from paraphrase.reporting import names
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.exports import add_predictions, write_metrics
from paraphrase.reporting.provenance import add_provenance
from paraphrase.reporting.run import Run
from paraphrase.reporting.settings import ReportSettings
from paraphrase.results import Result
from paraphrase.studies.source import Source


def start(settings: ReportSettings) -> Document:
    document = Document(settings.title)
    for note in settings.notes:
        document.paragraph(note)
    return document


def evaluate(source: Source, results: dict[str, Result], settings: ReportSettings) -> Evaluation:
    return Evaluation(Run(source.corpus, results, source.pairs, {}, source.plan.seed), settings)


def scores_row(evaluation: Evaluation, name: str) -> dict[str, Any]:
    summary = evaluation.summaries[name]
    return {
        "Run": name,
        "CV accuracy": summary.cv_accuracy,
        **evaluation.cells(evaluation.votes[name], ("accuracy", "recall", "f1")),
        "Voters": names.classifiers(summary.members),
    }


def publish(document: Document, evaluation: Evaluation, folder: Path) -> None:
    add_predictions(document, evaluation)
    add_provenance(document, [evaluation])
    document.write(folder)
    write_metrics([evaluation], folder / "metrics.json")
