"""Ours beside the published figures on MSRP: the paper's Tables 1 to 3, and the leaderboard."""

from typing import Any

from paraphrase.reporting import names, published
from paraphrase.reporting.agreement import beside, namesakes, stand_ins
from paraphrase.reporting.blocks import Estimate
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation, Model
from paraphrase.reporting.published import Figures


def add_msrp(document: Document, evaluation: Evaluation) -> None:
    document.heading("Beside published results")
    summaries = evaluation.summaries
    faithful = {name: beside(row, summaries) for name, row in published.TABLE_1.items()}
    document.paragraph(
        f"Published figures are copied from {published.SAHA} (“the paper”), and from the GLUE "
        f"leaderboard. Ours are in percent, with {evaluation.level} bootstrap intervals."
    )
    for line in namesakes(published.TABLE_1 | published.SINGLE_FAMILIES, summaries):
        document.paragraph(f"{line} So it does not stand beside that row.")
    if any(faithful.values()):
        _table_1(document, evaluation, faithful)
    if found := faithful["exp4"]:
        _table_2(document, evaluation, "exp4" if "exp4" in found else found[0])
    _leaderboard(document, evaluation)
    _single_families(document, evaluation)


def _ours(evaluation: Evaluation, model: Model) -> dict[str, Any]:
    return {"Source": "ours", **evaluation.cells(model, names.PAPER_METRICS)}


def _theirs(figures: Figures, source: str = "paper") -> dict[str, Any]:
    return {"Source": source, **{names.METRICS[m]: v for m, v in figures._asdict().items()}}


def _table_1(document: Document, evaluation: Evaluation, faithful: dict[str, list[str]]) -> None:
    document.heading("Table 1: the experiments", 3)
    rows, outside, models = [], [], []
    for title, paper in published.TABLE_1.items():
        for name in faithful[title]:
            summary, ours = evaluation.summaries[name], _ours(evaluation, evaluation.votes[name])
            rows.append({"Experiment": name, **ours, "Voters": names.classifiers(summary.members)})
            models += stand_ins(summary.spec)
            value, low, high = ours["Accuracy"]
            if not low <= paper.figures.accuracy <= high:
                gap = value - paper.figures.accuracy
                side = "higher" if gap > 0 else "lower"
                outside.append(f"{name} (ours is {abs(gap):.2f} points {side})")
        if faithful[title]:
            voters = names.classifiers(paper.voters)
            rows.append({"Experiment": title, **_theirs(paper.figures), "Voters": voters})
    document.table("paper_table1", "The paper's Table 1, with ours beside it.", rows)
    count = sum(map(len, faithful.values()))
    document.paragraph(
        f"The published accuracy lies inside our interval for {count - len(outside)} of {count} "
        "experiments." + (f" It lies outside for {names.listed(outside)}." if outside else "")
    )
    if models:
        document.paragraph(
            "Models may stand in for the paper's, which include the Universal Sentence Encoder and "
            f"Google News word vectors. Ours are {'; '.join(sorted(set(models)))}."
        )


def _table_2(document: Document, evaluation: Evaluation, ours: str) -> None:
    document.heading("Table 2: the vote and its members", 3)
    models, summary = evaluation.models[ours], evaluation.summaries[ours]
    rows = []
    for name in dict.fromkeys([*published.TABLE_2, *summary.members]):
        title = {"Classifier": names.classifier(name)}
        if name in models:
            voter = "yes" if name in summary.members else "no"
            rows.append({**title, **_ours(evaluation, models[name]), "Voter": voter})
        if name in published.TABLE_2:
            rows.append({**title, **_theirs(published.TABLE_2[name]), "Voter": "yes"})
    rows.append({"Classifier": "Vote", **_ours(evaluation, evaluation.votes[ours])})
    rows.append({"Classifier": "Vote", **_theirs(published.TABLE_1["exp4"].figures)})
    document.table("paper_table2", f"The paper's Table 2, with {ours} beside it.", rows)
    document.paragraph(
        f"The paper prunes {names.listed(published.PRUNED)}. "
        f"This run prunes {names.listed(summary.pruned or ['nothing'])}."
    )


def _leaderboard(document: Document, evaluation: Evaluation) -> None:
    document.heading("Table 3: the leaderboard", 3)
    rows: list[dict[str, Any]] = [
        {"System": name, **_ours(evaluation, evaluation.votes[name]), "Kind": summary.kind}
        | ({"Source": summary.given_in} if summary.given_in else {})
        for name, summary in evaluation.summaries.items()
    ]
    for source, kind, systems in (
        ("Table 3", "classical", published.TABLE_3),
        ("GLUE", "fine-tuned", published.FINE_TUNED),
    ):
        for name, figures in systems.items():
            accuracy = evaluation.binomial(figures.accuracy, evaluation.corpus.n_test)
            rows.append(
                {"System": name, **_theirs(figures, source), "Accuracy": accuracy, "Kind": kind}
            )
    rows.sort(key=lambda row: -row["Accuracy"].value)
    intervals = (
        f"Ours have {evaluation.level} bootstrap intervals. Published systems come without their "
        "predictions, so their intervals are binomial (Wilson), on accuracy only, and no paired "
        "test is possible."
    )
    baseline = {"System": names.BASELINE, **_ours(evaluation, evaluation.baseline)}
    document.table(
        "leaderboard",
        f"MSRP test scores, by accuracy. {intervals} Classical systems learn from features, frozen "
        "ones add a cross-encoder that is not trained further, and fine-tuned ones train it. "
        "GLUE serves the same pairs, tokenised.",
        sorted([*rows, baseline], key=lambda row: -row["Accuracy"].value),
    )
    panels = {
        f"{metric} (%)": [_point(row, metric) for row in rows] for metric in ("Accuracy", "F1")
    }
    lines = {f"{metric} (%)": baseline[metric].value for metric in ("Accuracy", "F1")}
    document.figure(
        "leaderboard",
        f"Our experiments and published systems. {intervals}",
        interval_figure,
        *(panels, lines, names.BASELINE, "Published"),
    )


def _point(row: dict[str, Any], metric: str) -> Point:
    value = row[metric] if isinstance(row[metric], Estimate) else Estimate(row[metric])
    group = f"Ours, {row['Kind']}" if row["Source"] == "ours" else "Published"
    group = "Predictions from a file" if row["Kind"] == "predictions" else group
    return Point(row["System"], value.value, value.low, value.high, group)


def _single_families(document: Document, evaluation: Evaluation) -> None:
    rows = []
    for family, system in published.FOLLOWS.items():
        found = beside(published.SINGLE_FAMILIES[family], evaluation.summaries)
        rows += [{"Family": name, **_ours(evaluation, evaluation.votes[name])} for name in found]
        rows += [{"Family": family, **_theirs(published.TABLE_3[system], system)}] * bool(found)
    document.table(
        "single_families",
        "One family alone, beside the published system whose idea it follows. Ours are not exact "
        "replicas of those systems.",
        rows,
    )
