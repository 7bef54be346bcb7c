"""Puts the report together: the answers, the evidence, the details, and then the papers."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from paraphrase.errors import UserError
from paraphrase.reporting import files, published
from paraphrase.reporting.across import add_across
from paraphrase.reporting.claims import add_verdicts
from paraphrase.reporting.closing import closing_text
from paraphrase.reporting.comparisons import add_comparisons
from paraphrase.reporting.confusion import add_classes, add_confusion
from paraphrase.reporting.curves import add_curves
from paraphrase.reporting.document import Document
from paraphrase.reporting.dpil import add_dpil
from paraphrase.reporting.evaluation import Evaluation, same_test_pairs
from paraphrase.reporting.experiments import add_experiments, add_seeds
from paraphrase.reporting.exports import add_predictions, metrics_of
from paraphrase.reporting.headline import add_headline, add_scores
from paraphrase.reporting.importance import add_importance
from paraphrase.reporting.mistakes import add_mistakes, add_slices
from paraphrase.reporting.msrp import add_msrp
from paraphrase.reporting.opening import sentences
from paraphrase.reporting.pair_page import mistakes_page
from paraphrase.reporting.provenance import add_provenance
from paraphrase.reporting.settings import ReportSettings
from paraphrase.reporting.variants import add_bases, add_variants
from paraphrase.results import Result
from paraphrase.runtime import Workers

Part = Callable[[Document, Evaluation], None]


def write_report(
    results: list[Result], settings: ReportSettings, folder: Path, mistakes: Path, workers: Workers
) -> str:
    """Write the report to `folder`, and give the text that ends a run.

    The page that quotes the corpus goes to `mistakes`, and the history of our files beside it.
    """
    if not results:
        raise UserError("There is nothing to report. Add an experiment to params.yaml.")
    runs = _runs(results)
    evaluations = [
        Evaluation(run, settings, workers, f"_{number}" if len(runs) > 1 else "")
        for number, run in enumerate(runs, start=1)
    ]
    found: dict[str, dict[str, Any]] = {}
    for each in evaluations:
        each.guests = found.keys() & each.results
        found = {name: metrics_of(each, name) for name in each.results} | found
    metrics = {result.summary.id: found[result.summary.id] for result in results}
    evaluations.sort(key=lambda each: each.corpus.name != "custom")
    openings = [list(sentences(each, evaluations)) for each in evaluations]
    written = _document(evaluations, settings, openings, mistakes).files(workers)
    written["metrics.json"] = json.dumps(metrics, indent=2, allow_nan=False).encode() + b"\n"
    before = files.read_metrics(folder)
    files.publish(written, folder, mistakes.with_name(files.HISTORY))
    files.write(mistakes, mistakes_page(evaluations).encode())
    return closing_text(evaluations, openings, before, metrics, folder, mistakes)


def _runs(results: list[Result]) -> list[list[Result]]:
    """By corpus. A rival, which comes after the experiments, joins each run with its test pairs."""
    runs: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        corpus, rival = result.summary.corpus, result.summary.is_rival
        hosts = [run for run in runs.values() if rival and same_test_pairs(run[0], result)]
        for run in hosts or [runs.setdefault((corpus.checksum, corpus.positive), [])]:
            run.append(result)
    return list(runs.values())


def _document(
    evaluations: list[Evaluation],
    settings: ReportSettings,
    openings: list[list[str]],
    mistakes: Path,
) -> Document:
    document = Document(settings.title)
    if any(evaluation.corpus.name.startswith("sample") for evaluation in evaluations):
        document.paragraph(
            "These figures are not results. The sample's pairs are model-written and "
            "model-labelled, and serve only to show that the pipeline runs.",
            prominent=True,
        )
    if add_across(document, evaluations):
        document.heading("Each corpus")
    for evaluation, opening in zip(evaluations, openings, strict=True):
        if len(evaluations) > 1:
            document.paragraph(f"On {evaluation.corpus.title}:")
        document.bullets(opening)
    document.paragraph(
        f"“Beyond noise” means a Holm-corrected p of at most {settings.alpha:g} in a paired test. "
        "The pairs that one system gets right and another wrong are in "
        f"{Path(*mistakes.parts[-2:]).as_posix()}, in the pipeline's folder."
    )
    for note in settings.notes:
        document.paragraph(note)

    def section(title: str, *parts: Part, of: list[Evaluation] = evaluations) -> None:
        if title and of:
            document.heading(title)
        for evaluation in of:
            if title and len(evaluations) > 1:
                document.heading(evaluation.corpus.title, 3)
            for part in parts:
                part(document, evaluation)

    section("Results", add_headline, add_seeds)
    add_bases(document, evaluations)
    section("", add_variants, add_predictions)
    section("Which differences are real", add_comparisons)
    section("More scores", add_scores, _add_classes)
    section("Probabilities", add_curves)
    section("Errors", add_confusion, add_slices, add_mistakes)
    explained = [each for each in evaluations if any(r.shap for r in each.results.values())]
    section("Feature importance", add_importance, of=explained)
    section("Each experiment", add_experiments)
    add_verdicts(document, evaluations)
    _add_papers(document, evaluations)
    add_provenance(document, evaluations)
    return document


def _add_papers(document: Document, evaluations: list[Evaluation]) -> None:
    """Published tables are named for their corpus, so each comes once: for the whole of it."""
    compared = set()
    for evaluation in sorted(evaluations, key=lambda each: bool(each.corpus.left_out)):
        name, positive = evaluation.corpus.name, evaluation.corpus.positive
        if published.POSITIVE.get(name) == positive and name not in compared:
            (add_dpil if name in published.DPIL else add_msrp)(document, evaluation)
            compared.add(name)


def _add_classes(document: Document, evaluation: Evaluation) -> None:
    if len(evaluation.corpus.classes) > 2:
        add_classes(document, evaluation)
    else:
        with document.details("Scores of each class"):
            add_classes(document, evaluation)
