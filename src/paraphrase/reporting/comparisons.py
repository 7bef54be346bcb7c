"""Paired tests between models, corrected within stated families."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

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

    def negated(self) -> "Difference":
        value, low, high = self.estimate
        return replace(self, estimate=Estimate(-value, -high, -low))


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
    """As `compare`, in one metric, and with None for what can't be paired or has no such score."""
    pairs = [p if p and not any(np.isnan(m.score(metric)) for m in p) else None for p in pairs]
    tests = iter(compare(evaluation, [(*pair, metric) for pair in pairs if pair]))
    return [next(tests) if pair else None for pair in pairs]


def voters(evaluation: Evaluation, name: str) -> dict[str, Model]:
    """The members of a vote. A lone member is the vote itself, so there is nothing to compare."""
    models, members = evaluation.models[name], evaluation.summaries[name].members
    return {m: models[m] for m in members if m in models} if len(members) > 1 else {}


def all_pairs(evaluation: Evaluation) -> dict[tuple[str, str], tuple[Model, Model]]:
    """The reference is always the second."""
    votes = evaluation.votes
    pairs = [(a, b) if b == evaluation.reference else (b, a) for a, b in combinations(votes, 2)]
    return {(a, b): (votes[a], votes[b]) for a, b in pairs}


def add_comparisons(document: Document, evaluation: Evaluation) -> None:
    votes, reference, suffix = evaluation.votes, evaluation.reference, evaluation.suffix
    document.paragraph(
        f"Differences are in points, first minus second, with uncorrected {evaluation.level} "
        "paired bootstrap intervals. Accuracy is tested by McNemar's exact test and any other "
        "metric by the paired bootstrap. A lead is named where Holm's p is at most "
        f"{evaluation.settings.alpha:g}. Each metric is a separate family of tests."
    )
    pairs = all_pairs(evaluation)
    rows = paired_rows(evaluation, pairs, evaluation.metrics)
    family = f"Holm's family is every pair of experiments ({len(rows)} here)."
    if 2 * len(rows) / (evaluation.settings.resamples + 1) > evaluation.settings.alpha:
        document.paragraph(
            "There are too few resamples for any difference in F1 to pass the correction. "
            "Raise report.resamples.",
            prominent=True,
        )
    against = [row for row, pair in zip(rows, pairs, strict=True) if reference in pair]
    caption = f"Each experiment against {reference}. {family}"
    document.table(f"paired_reference{suffix}", caption, brief(against), names.DIGITS)
    if rows:
        with document.details("Every pair of experiments"):
            document.table(f"paired_all{suffix}", f"Paired tests. {family}", rows, names.DIGITS)

    baseline = {(a, names.BASELINE): (vote, evaluation.baseline) for a, vote in votes.items()}
    # Never answering "paraphrase" has an F1 of 0, which any guess would beat.
    fair = evaluation.corpus.majority == evaluation.corpus.positive
    rows = paired_rows(evaluation, baseline, evaluation.metrics)
    with document.details("Each experiment against the majority class"):
        document.table(
            f"paired_baseline{suffix}",
            "Each experiment against the baseline. Holm's family is this table.",
            [{k: v for k, v in row.items() if fair or not k.startswith("F1")} for row in rows],
            names.DIGITS,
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
    differences = first.draws[metric][1:] - second.draws[metric][1:]
    return statistics.bootstrap_p(differences[~np.isnan(differences)])


def paired_rows(
    evaluation: Evaluation,
    pairs: Mapping[tuple[str, str], tuple[Model, Model]],
    metrics: Iterable[str] = ("accuracy", "f1"),
) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [{"First": first, "Second": second} for first, second in pairs]
    for metric in metrics:
        title = names.METRICS[metric]
        for row, test in zip(rows, tested(evaluation, list(pairs.values()), metric), strict=True):
            if not test:
                continue
            leader = row["First" if test.estimate.value > 0 else "Second"]
            row[f"{title} difference"] = test.estimate
            row[f"{title} p"] = test.p
            row[f"{title} Holm p"] = test.adjusted
            row[f"{title} lead"] = leader if test.significant else "neither"
    return rows


def brief(rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    uncorrected = {f"{title} p" for title in names.METRICS.values()}
    return [{k: v for k, v in row.items() if k not in uncorrected} for row in rows]
