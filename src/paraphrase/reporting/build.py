"""Puts the report together: the answers first, then the evidence, then the details."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from paraphrase.progress import progress
from paraphrase.reporting import published
from paraphrase.reporting.claims import add_verdicts
from paraphrase.reporting.comparisons import add_comparisons
from paraphrase.reporting.confusion import add_classes, add_confusion
from paraphrase.reporting.curves import add_curve_data, add_curves
from paraphrase.reporting.document import Document
from paraphrase.reporting.dpil import add_dpil
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.experiments import add_experiments, add_seeds
from paraphrase.reporting.exports import add_predictions, write_metrics
from paraphrase.reporting.headline import add_headline, add_scores
from paraphrase.reporting.importance import add_importance
from paraphrase.reporting.mistakes import add_mistakes, write_mistakes
from paraphrase.reporting.msrp import add_msrp
from paraphrase.reporting.provenance import add_provenance
from paraphrase.reporting.run import Run
from paraphrase.reporting.settings import ReportSettings
from paraphrase.reporting.slices import add_slices

Part = Callable[[Document, Evaluation], None]


def write_report(
    runs: list[Run],
    settings: ReportSettings,
    folder: Path,
    mistakes: Path,
    extra: Callable[[Document], None] | None = None,
) -> None:
    """Write the report to `folder`, and the page that quotes the corpus to `mistakes`.

    Experiment ids are unique across `runs`. `extra` adds sections after the published results.
    """
    evaluations = [
        Evaluation(run, settings, f"_{number}" if len(runs) > 1 else "")
        for number, run in enumerate(runs, start=1)
    ]
    document = Document(settings.title)
    if any(run.corpus.name.startswith("sample") for run in runs):
        document.paragraph(
            "These figures are not results. The sample's pairs are model-written and "
            "model-labelled, and serve only to show that the pipeline runs.",
            prominent=True,
        )
    for note in settings.notes:
        document.paragraph(note)

    def section(title: str, *parts: Part, of: list[Evaluation] = evaluations) -> None:
        if title and of:
            document.heading(title)
        for evaluation in of:
            if title and len(runs) > 1:
                document.heading(evaluation.corpus.title, 3)
            for part in parts:
                part(document, evaluation)

    explained = [evaluation for evaluation in evaluations if evaluation.run.shap]
    steps: list[Callable[[], None]] = [
        partial(section, "Results", add_headline, add_seeds),
        partial(section, "", add_verdicts, _add_published, add_predictions),
        *([partial(extra, document)] if extra else []),
        partial(section, "More scores", add_scores, _add_classes),
        partial(section, "Which differences are real", add_comparisons),
        partial(section, "Probabilities", add_curves),
        partial(section, "Errors", add_confusion, add_slices, add_mistakes),
        partial(section, "Feature importance", add_importance, of=explained),
        partial(section, "Each experiment", add_experiments),
    ]
    for step in progress(steps, "Report", unit="section"):
        step()
    add_provenance(document, evaluations)
    add_curve_data(document, evaluations)
    document.write(folder)
    write_metrics(evaluations, folder / "metrics.json")
    write_mistakes(evaluations, mistakes)


def _add_published(document: Document, evaluation: Evaluation) -> None:
    if evaluation.corpus.name == "msrp":
        add_msrp(document, evaluation)
    elif evaluation.corpus.name in published.DPIL:
        add_dpil(document, evaluation)


def _add_classes(document: Document, evaluation: Evaluation) -> None:
    if len(evaluation.corpus.classes) > 2:
        add_classes(document, evaluation)
    else:
        with document.details("Scores of each class"):
            add_classes(document, evaluation)
