"""The first thing that a reader sees: what was run, and how it scored."""

import math
from collections.abc import Iterator
from typing import Any

from paraphrase.corpus.catalogue import as_published, terms
from paraphrase.corpus.info import BEYOND_SHARE, CorpusInfo, LeftOut
from paraphrase.reporting import names
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation, Model
from paraphrase.results import Summary
from paraphrase.settings import rewritten
from paraphrase.spec import placeless, spelled
from paraphrase.text.words import has_words

_KEPT = "The published split is kept as it is."
SIDES = ["sentence1", "sentence2"]
_MORE = ("macro_f1", "balanced_accuracy", "mcc", "roc_auc", "brier")


def add_headline(document: Document, evaluation: Evaluation) -> None:
    corpus, summaries = evaluation.corpus, evaluation.summaries
    variant = " This is GLUE's tokenised variant, so published MSRP figures are left out."
    document.paragraph(
        f"{corpus.title}: {corpus.sizes}. {terms(corpus.name)}".strip()
        + f" Precision, recall and F1 are those of the paraphrase class, “{corpus.positive}”, "
        f"which has {evaluation.truth.sum():,} of the test pairs."
        + (variant if corpus.name == "msrp-glue" else "")
    )
    held_out = (
        " Held-out accuracy is the mean over the fine-tuned models, on training pairs set aside."
    )
    uneven = (
        " The classes are far from even, so read balanced accuracy (the mean recall of the "
        "classes) and Matthews's correlation (MCC, 0 for any guess) beside accuracy."
    )
    sources = {names.held_out(summary) for summary in summaries.values() if not summary.is_rival}
    rows = headline_rows(evaluation)
    document.table(
        f"headline{evaluation.suffix}",
        f"Test scores in percent, with {evaluation.level} bootstrap intervals."
        + " The highest of each column is in bold, the majority class aside." * (len(summaries) > 1)
        + " CV is cross-validation on the training pairs." * ("CV" in sources)
        + " The majority class is the training set's."
        + (uneven if evaluation.uneven else "")
        + held_out * ("Held-out" in sources),
        rows,
        names.DIGITS,
        bold=_highest(rows[:-1]),
        unshown=["System"],
    )
    _add_left_out(document, evaluation)


def _highest(rows: list[dict[str, Any]]) -> set[tuple[int, str]]:
    """In each column of test scores, with all that look the same when rounded."""
    found = set()
    for column in names.METRICS.values() if len(rows) > 1 else ():
        digits = names.DIGITS.get(column, 2)
        scores = [round(row[column].value, digits) for row in rows if column in row]
        best = max((score for score in scores if not math.isnan(score)), default=None)
        found |= {(n, column) for n, score in enumerate(scores) if score == best}
    return found


def _add_left_out(document: Document, evaluation: Evaluation) -> None:
    corpus = evaluation.corpus
    if seen := corpus.seen_in_training:
        kept = _KEPT if as_published(corpus.name) else "They are left out of training."
        document.paragraph(f"Test pairs that are in the training file too: {seen:,}. {kept}")
    if wordless := sum(
        not all(map(has_words, pair)) for pair in evaluation.pairs[SIDES].to_numpy()
    ):
        document.paragraph(
            f"Test pairs with a sentence that has no words: {wordless:,}. They are scored like the "
            "others, but their predictions are guesses."
        )
    varied = {
        each.summary.corpus.checksum: (name, each.summary)
        for name, result in evaluation.results.items()
        for each in result.variants
        if each.summary.corpus.checksum != corpus.checksum
        and _lost(each.summary.corpus) != _lost(corpus)
    }
    rows = list(_left_out(corpus))
    for name, summary in varied.values():
        variant = f"{name} with {spelled(rewritten(summary.varied, placeless))}"
        rows += [row | {"Variant": variant} for row in _left_out(summary.corpus)]
    document.table(f"left_out{evaluation.suffix}", "Pairs that are left out.", rows)


def _lost(corpus: CorpusInfo) -> list[LeftOut]:
    """A variant's share of the training pairs is in its own table."""
    return [left for left in corpus.left_out if left.reason != BEYOND_SHARE]


def _left_out(corpus: CorpusInfo) -> Iterator[dict[str, Any]]:
    for file, read in corpus.read.items():
        reasons = {left.reason: left.pairs for left in corpus.left_out if left.file == file}
        why = "; ".join(f"{pairs:,} {reason}" for reason, pairs in reasons.items())
        lost = sum(reasons.values())
        yield {
            "Pairs": file,
            "Read": read,
            "Left out": lost,
            "Used": read - lost,
            "Why": why or None,
        }


def headline_rows(evaluation: Evaluation) -> list[dict[str, Any]]:
    metrics = [*names.PAPER_METRICS, *(["balanced_accuracy", "mcc"] if evaluation.uneven else [])]
    summaries = evaluation.summaries
    held_out = {name: names.cv_cells(s, s) for name, s in summaries.items() if not s.is_rival}
    columns = dict.fromkeys(sorted({column for cells in held_out.values() for column in cells}))

    def row(name: str, model: Model) -> dict[str, Any]:
        summary = summaries.get(name)
        system = _system(summary) if summary else f"always “{evaluation.corpus.majority}”"
        description = (summary and summary.description) or system
        return (
            {"Experiment": name, "Description": description}
            | evaluation.cells(model, [*metrics, *evaluation.metrics])
            | (columns | held_out.get(name, {}) if summary else {})
            | {"System": system}
        )

    return [row(*each) for each in evaluation.with_baseline().items()]


def add_scores(document: Document, evaluation: Evaluation) -> None:
    suffix, baseline = evaluation.suffix, evaluation.baseline
    titles = {metric: f"{names.METRICS[metric]} (%)" for metric in ("accuracy", "f1")}
    panels = {
        title: [
            Point(name, *evaluation.interval(vote.draws[metric]))
            for name, vote in evaluation.votes.items()
        ]
        for metric, title in titles.items()
    }
    share = evaluation.truth.mean()
    lines = {title: baseline.score(metric) for metric, title in titles.items()}
    document.figure(
        f"experiments{suffix}",
        f"Test accuracy and F1, with {evaluation.level} bootstrap intervals. Intervals that "
        "overlap can still hide a real difference: see the paired tests.",
        interval_figure,
        panels,
        lines,
        names.BASELINE,
    )
    document.paragraph(
        f"Answering “{evaluation.corpus.majority}” every time scores an accuracy of "
        f"{baseline.score('accuracy'):.2f}, and answering “paraphrase” every time an F1 of "
        f"{200 * share / (1 + share):.2f}. The scores below give no such head start."
    )
    document.table(
        f"scores{suffix}",
        f"More test scores, with {evaluation.level} bootstrap intervals. Macro F1 and balanced "
        "accuracy (both in percent) and Matthews's correlation (MCC) cover all classes. ROC AUC "
        "and the Brier score (lower is better) judge the probability of the paraphrase class "
        "against the rest.",
        [
            {"Experiment": name, **evaluation.cells(model, _MORE)}
            for name, model in evaluation.with_baseline().items()
        ],
        names.DIGITS,
    )


def _system(summary: Summary) -> str:
    traits = [
        " + ".join(summary.spec.families),
        summary.kind if summary.kind != "classical" else "",
        "pruned" if summary.pruned else "",
        "EDA" if summary.spec.augment else "",
        "grouped folds" if summary.spec.group_folds else "",
        summary.threshold and f"threshold {summary.threshold:g}",
        summary.trained_on and f"trained on {summary.trained_on}",
    ]
    return ", ".join(str(trait) for trait in traits if trait)
