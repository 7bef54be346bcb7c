"""What `extends` and `vary` ask for: each change, tested against what it changes."""

import json
import re
from collections import defaultdict
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from paraphrase.reporting import names
from paraphrase.reporting.blocks import Estimate
from paraphrase.reporting.charts import Mark, Point, curve_figure, interval_figure
from paraphrase.reporting.comparisons import Difference, brief, paired_rows, tested
from paraphrase.reporting.document import Document
from paraphrase.reporting.duels import base_pairs, variant_metric, variant_pairs
from paraphrase.reporting.evaluation import Evaluation, Model, votes_in
from paraphrase.results import Result
from paraphrase.settings import rewritten
from paraphrase.spec import placeless, spelled

_DRAWN = 60  # Rows that a figure can hold.
_SCORE = re.compile(
    rf"(CV|Validation|Held-out) .+|({'|'.join(names.METRICS.values())})( difference)?"
)


class _Variant(NamedTuple):
    result: Result
    vote: Model
    varied: dict[str, Any]

    @property
    def label(self) -> str:
        return names.variant(self.result.summary)

    def but(self, *keys: str) -> dict[str, Any]:
        return {key: value for key, value in self.varied.items() if key not in keys}


def add_bases(document: Document, evaluations: list[Evaluation]) -> None:
    results = {name: result for each in evaluations for name, result in each.results.items()}
    pairs, metrics = base_pairs(evaluations), {m: 0 for each in evaluations for m in each.metrics}
    bases = ((n, s.extends or "") for each in evaluations for n, s in each.summaries.items())
    apart = [pair for pair in bases if pair[1] in results and pair not in pairs]
    if pairs or apart:
        document.heading("Against what they extend")
    rows = []
    for (name, parent), row in zip(pairs, paired_rows(evaluations[0], pairs, metrics), strict=True):
        changes = results[name].summary.spec.differences(results[parent].summary.spec)
        about = {"Experiment": row.pop("First"), "Extends": row.pop("Second")}
        rows.append(about | {"What differs": spelled(changes) or "nothing"} | row)
    caption = (
        f"Each experiment minus the one that it extends, in points, with {evaluations[0].level} "
        "paired bootstrap intervals. Holm's family is this table, in one metric."
    )
    document.table("paired_base", caption, brief(rows), names.DIGITS)
    for name, parent in apart:
        document.paragraph(
            f"{name} is not tested against {parent}, which it extends: they share no test pairs "
            "in the same order and with the same paraphrase class."
        )


def add_variants(document: Document, evaluation: Evaluation) -> None:
    for base in evaluation.results.values():
        if base.variants:
            _add_entry(document, evaluation, base)


def _add_entry(document: Document, evaluation: Evaluation, base: Result) -> None:
    name = base.summary.id
    origin, *votes = evaluation.votes_of([base, *base.variants])
    variants = [
        _Variant(result, vote, rewritten(result.summary.varied, placeless))
        for result, vote in zip(base.variants, votes, strict=True)
    ]
    on_test, metric = variant_pairs(evaluation, base), variant_metric(base)
    accuracy, recall, chosen = (
        tested(evaluation, on_test, m) for m in ("accuracy", "recall", metric)
    )
    cv = tested(evaluation, _out_of_fold(evaluation, base), metric)
    title, held = names.METRICS[metric], "Validation" if base.summary.corpus.n_validation else "CV"
    sized = len({result.summary.corpus.n_train for result in (base, *base.variants)}) > 1
    keys = {tuple(variant.varied) for variant in variants}
    described = len(keys) > 1 or any(variant.result.summary.description for variant in variants)

    def about(varied: dict[str, Any], label: str) -> dict[str, Any]:
        columns = {k: json.dumps(v, ensure_ascii=False).replace('"', "") for k, v in varied.items()}
        return ({"Variant": label} if described else {}) | (columns if len(keys) == 1 else {})

    rows, choices = [], []
    for n, variant in enumerate(variants):
        summary, first = variant.result.summary, about(variant.varied, variant.label)
        rows.append(
            first
            | ({"Training pairs": summary.corpus.n_train} if sized else {})
            | names.cv_cells(summary, summary)
            | evaluation.cells(variant.vote, ("accuracy", "f1", metric))
            | _cells(accuracy[n], "Accuracy difference", "Holm p")
            | (
                _cells(chosen[n], f"{title} difference", f"{title} Holm p")
                if metric != "accuracy"
                else {}
            )
        )
        choices.append(
            first
            | _cells(cv[n], f"{held} difference", f"{held} Holm p")
            | _cells(recall[n], "Recall difference", "Recall Holm p")
            | {"Voters": names.classifiers(summary.members)}
            | ({"Threshold": summary.threshold} if summary.threshold else {})
        )
    seeded = defaultdict(list)
    for variant, row in zip(variants, rows, strict=True):
        if "seed" in variant.varied:
            seeded[spelled(variant.but("seed"))].append((variant.varied, row))
    for group in (group for group in seeded.values() if len(group) > 1):
        for statistic, function in (("mean", fmean), ("SD", stdev)):
            varied = group[0][0] | {"seed": statistic}
            rows.append(about(varied, spelled(varied)) | _over(function, [r for _, r in group]))

    document.heading(f"Variants of {name}")
    document.table(
        f"vary_{name}",
        f"Scores in percent, with {evaluation.level} bootstrap intervals. Differences are in "
        f"points on the test pairs, from {name} unvaried, whose accuracy is "
        f"{origin.score('accuracy'):.2f}. McNemar's test is Holm-corrected over the table."
        + " SD is the sample standard deviation over seeds." * bool(seeded)
        + " A variant with other test pairs has no paired test." * (None in on_test),
        rows,
        names.DIGITS,
    )
    _add_curves(document, evaluation, name, variants, metric)
    pooled = (
        " It pools the out-of-fold predictions and takes them as independent, which understates "
        "the noise somewhat. It needs the same training pairs and sound folds."
    )
    with document.details(f"Choosing among the variants of {name}"):
        document.table(
            f"choice_{name}",
            f"Each variant minus {name}, in points, with {evaluation.level} intervals. Choose by "
            f"the {held} difference in {names.in_prose(metric)}, so that test scores stay unbiased."
            f"{pooled * (held == 'CV')} Recall is on the test pairs.",
            choices,
            {f"{held} difference": names.digits(metric)},
        )
        panels = defaultdict(list)
        unit = " (points)" * (names.digits(metric) == 2)
        for source, tests in ((held, cv), ("Test", chosen)):
            for variant, test in zip(variants, tests, strict=True):
                if test:
                    panels[f"{source} change{unit}"].append(Point(variant.label, *test.estimate))
        if panels and len(variants) <= _DRAWN:
            caption = f"The change in {names.in_prose(metric)} from {name}, "
            caption += f"with {evaluation.level} intervals."
            zero = dict.fromkeys(panels, 0.0)
            document.figure(f"vary_{name}", caption, interval_figure, panels, zero, "No change")
        if any(names.leaky(variant.result.summary) for variant in variants):
            _add_leak(document, name, variants)


def _cells(test: Difference | None, difference: str, p: str) -> dict[str, Any]:
    return {difference: test and test.estimate, p: test and test.adjusted}


def _over(function: Any, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """A statistic of each score that all the rows have. Of leaky scores, it is leaky too."""
    found = {}
    for column in filter(_SCORE.fullmatch, rows[0]):
        cells = [row.get(column) for row in rows]
        values: Any = [cell.value if isinstance(cell, Estimate) else cell for cell in cells]
        if None not in values:
            found[column] = type(values[0])(function(map(float, values)))
    return found


def _out_of_fold(evaluation: Evaluation, base: Result) -> list[tuple[Model, Model] | None]:
    """Each variant and the base, where both were soundly validated on the same pairs."""

    def judged(result: Result) -> list[Any]:
        split = "validation" if result.summary.corpus.n_validation else "train"
        return result.pairs[result.pairs["split"] == split].to_numpy().tolist()

    def rows(result: Result) -> pd.DataFrame | None:
        a, b = judged(result), judged(base)
        votes = votes_in(result.cv)
        sound = a == b and len(votes) == len(a) and not names.leaky(result.summary)
        return votes.sort_values("id", kind="stable") if sound else None

    found = ((n, each.summary.corpus, rows(each)) for n, each in enumerate([base, *base.variants]))
    tables = {n: (corpus, table) for n, corpus, table in found if table is not None}
    models = dict(zip(tables, evaluation.score(list(tables.values())), strict=True))
    others = range(1, len(base.variants) + 1)
    return [(models[n], models[0]) if {0, n} <= models.keys() else None for n in others]


def _add_curves(
    document: Document, evaluation: Evaluation, name: str, variants: list[_Variant], metric: str
) -> None:
    lines: dict[tuple[str, str], dict[float, list[_Variant]]] = defaultdict(dict)
    for variant in variants:
        flag = " (LEAKY)" * names.leaky(variant.result.summary)
        for key, x in variant.but("seed").items():
            if type(x) in (int, float):
                lines[key, spelled(variant.but(key, "seed")) + flag].setdefault(x, []).append(
                    variant
                )
    curves = defaultdict(list)
    for (key, line), points in lines.items():
        for x, seeds in sorted(points.items()) if len(points) > 1 else ():
            test = evaluation.interval(np.mean([v.vote.draws[metric] for v in seeds], axis=0))
            held = [variant.result.summary for variant in seeds]
            scores = [s.cv_accuracy if metric == "accuracy" else s.cv_score for s in held]
            cv = np.array(scores, float).mean()
            curves[key].append(Mark(line, x, float(cv), test))
    if curves:
        caption = (
            f"{names.METRICS[metric]} of {name} by {names.listed(curves)}. Bars are "
            f"{evaluation.level} bootstrap intervals. Where seeds vary too, a point is their mean."
        )
        axis = names.METRICS[metric] + " (%)" * (names.digits(metric) == 2)
        source = "validation" if variants[0].result.summary.corpus.n_validation else "training"
        document.figure(f"curve_{name}", caption, curve_figure, curves, axis, source)


def _add_leak(document: Document, name: str, variants: list[_Variant]) -> None:
    rows = []
    for variant in variants:
        summary, test = variant.result.summary, variant.result.test
        right = (test["label"] == test["predicted"]).groupby(test["model"]).mean()
        rows += [
            {
                "Variant": variant.label,
                "Classifier": names.classifier(model),
                "CV accuracy": names.cv(summary, swept.cv_accuracy),
                "Test accuracy": 100 * right.get(model, np.nan),
                "Chosen": spelled(swept.settings) or None,
            }
            for model, swept in summary.classifiers.items()
        ]
    caption = "How far cross-validation overstates each classifier's accuracy, in percent."
    document.table(f"leak_{name}", caption, rows)
