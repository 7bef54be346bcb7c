"""Paired tests between models, corrected within stated families."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from paraphrase.learning import statistics
from paraphrase.reporting import names
from paraphrase.reporting.blocks import Estimate, PValue
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation, Model

Contrast = tuple[Model, Model, str]
"""The first model minus the second, in a metric."""


@dataclass
class Difference:
    estimate: Estimate
    p: PValue
    adjusted: PValue
    significant: bool


def compare(evaluation: Evaluation, family: Sequence[Contrast]) -> list[Difference]:
    """Test each contrast, with Holm's correction over all of them."""
    p_values = [_p(evaluation, *contrast) for contrast in family]
    return [
        Difference(
            evaluation.interval(first.draws[metric] - second.draws[metric]),
            PValue(p),
            PValue(adjusted),
            adjusted <= evaluation.settings.alpha,
        )
        for (first, second, metric), p, adjusted in zip(
            family, p_values, statistics.holm(p_values), strict=True
        )
    ]


def tested(
    evaluation: Evaluation, pairs: Sequence[tuple[Model, Model] | None], metric: str
) -> list[Difference | None]:
    """As `compare`, in one metric, and with None for what can't be paired."""
    tests = iter(compare(evaluation, [(*pair, metric) for pair in pairs if pair]))
    return [next(tests) if pair else None for pair in pairs]


def voters(evaluation: Evaluation, name: str) -> dict[str, Model]:
    """The members of a vote. A lone member is the vote itself, so there is nothing to compare."""
    models, members = evaluation.models[name], evaluation.summaries[name].members
    return {m: models[m] for m in members if m in models} if len(members) > 1 else {}


def add_comparisons(document: Document, evaluation: Evaluation) -> None:
    votes, reference, suffix = evaluation.votes, evaluation.reference, evaluation.suffix
    document.paragraph(
        f"Differences are in points, first minus second, with uncorrected {evaluation.level} "
        "paired bootstrap intervals. Accuracy is tested by McNemar's exact test and F1 by the "
        f"paired bootstrap. A lead is named where Holm's p is at most {evaluation.settings.alpha:g}"
        ". Accuracy and F1 are separate families of tests."
    )
    pairs = [(a, b) if b == reference else (b, a) for a, b in combinations(votes, 2)]
    rows = paired_rows(evaluation, {(a, b): (votes[a], votes[b]) for a, b in pairs})
    family = f"Holm's family is every pair of experiments ({len(rows)} here)."
    if 2 * len(rows) / (evaluation.settings.resamples + 1) > evaluation.settings.alpha:
        document.paragraph(
            "There are too few resamples for any difference in F1 to pass the correction. "
            "Raise report.resamples.",
            prominent=True,
        )
    against = [row for row, pair in zip(rows, pairs, strict=True) if reference in pair]
    caption = f"Each experiment against {reference}. {family}"
    document.table(f"paired_reference{suffix}", caption, brief(against))
    if rows:
        with document.details("Every pair of experiments"):
            document.table(f"paired_all{suffix}", f"Paired tests. {family}", rows)

    baseline = {(a, names.BASELINE): (vote, evaluation.baseline) for a, vote in votes.items()}
    # Never answering "paraphrase" has an F1 of 0, which any guess would beat.
    fair = evaluation.corpus.majority == evaluation.corpus.positive
    rows = paired_rows(evaluation, baseline)
    with document.details("Each experiment against the majority class"):
        document.table(
            f"paired_baseline{suffix}",
            "Each experiment against the baseline. Holm's family is this table.",
            [{k: v for k, v in row.items() if fair or not k.startswith("F1")} for row in rows],
        )
    members = [
        row
        for name, vote in votes.items()
        for row in paired_rows(
            evaluation,
            {(name, names.classifier(m)): (vote, v) for m, v in voters(evaluation, name).items()},
        )
    ]
    if members:
        with document.details("Each vote against its members"):
            caption = "Each vote against its members. Holm's family is one experiment's members."
            document.table(f"paired_members{suffix}", caption, members)


def _p(evaluation: Evaluation, first: Model, second: Model, metric: str) -> float:
    if metric in ("accuracy", "recall"):  # Recall is accuracy on the paraphrases.
        among = first.truth | (metric == "accuracy")
        return evaluation.recall(statistics.mcnemar, first.right[among], second.right[among])
    return statistics.bootstrap_p(first.draws[metric][1:] - second.draws[metric][1:])


def paired_rows(
    evaluation: Evaluation, pairs: dict[tuple[str, str], tuple[Model, Model]]
) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [{"First": first, "Second": second} for first, second in pairs]
    for metric in ("accuracy", "f1"):
        title = names.METRICS[metric]
        tests = compare(evaluation, [(*models, metric) for models in pairs.values()])
        for row, test in zip(rows, tests, strict=True):
            leader = row["First" if test.estimate.value > 0 else "Second"]
            row[f"{title} difference"] = test.estimate
            row[f"{title} p"] = test.p
            row[f"{title} Holm p"] = test.adjusted
            row[f"{title} lead"] = leader if test.significant else "neither"
    return rows


def brief(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{k: v for k, v in row.items() if k not in ("Accuracy p", "F1 p")} for row in rows]
