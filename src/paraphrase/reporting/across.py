"""What holds from one corpus to the next: claims, the features that matter, and detectors."""

from itertools import combinations
from os.path import normpath
from pathlib import PurePath
from typing import Any

import pandas as pd

from paraphrase.reporting import claims, published
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.importance import mean_shap
from paraphrase.reporting.plots import heat_figure

_FEATURES = 45  # In the figure; the table has them all.


def add_across(document: Document, evaluations: list[Evaluation]) -> bool:
    """Gives whether the report has anything to set side by side."""
    before, corpora = len(document.blocks), _named(evaluations)
    for part in (_add_claims, _add_ranks, _add_transfer):
        part(document, corpora)
    return len(document.blocks) > before


def _named(evaluations: list[Evaluation]) -> dict[str, Evaluation]:
    """By names that are short enough to head a column."""
    names = [
        each.corpus.title if each.corpus.name == "custom" else each.corpus.name
        for each in evaluations
    ]
    return {
        name if names.count(name) == 1 else f"{name} ({each.reference})": each
        for name, each in zip(names, evaluations, strict=True)
    }


def _add_claims(document: Document, corpora: dict[str, Evaluation]) -> None:
    judged = {name: found for name, each in corpora.items() if (found := claims.judge(each))}
    if len(judged) < 2:
        return
    rows: dict[str, dict[str, Any]] = {}
    for name, found in judged.items():
        for claim in found:
            row = rows.setdefault(claim.text, {"Claim": claim.text} | dict.fromkeys(judged))
            row[name] = claim.verdict + f" ({claim.tally})" * (claim.verdict != claims.SUPPORTED)
    sizes = "; ".join(f"{name} {corpora[name].corpus.n_test:,}" for name in judged)
    document.table(
        "claims",
        f"The claims of {published.SAHA}, on each corpus. A claim is supported if all its parts "
        "are, and contradicted if any is. The parts are counted in brackets, and listed under "
        f"“The paper's claims”. Test pairs: {sizes}.",
        rows.values(),
    )
    for name in judged:
        for caveat in claims.caveats(corpora[name]):
            document.paragraph(caveat, prominent=True)


def _add_ranks(document: Document, corpora: dict[str, Evaluation]) -> None:
    found = {
        name: pd.concat({family: mean_shap(values) for family, values in shap.items()})
        for name, each in corpora.items()
        if (shap := each.results[each.reference].shap)
    }
    importance = pd.DataFrame(found).dropna()
    if len(found) < 2 or importance.empty:
        return
    families = list(dict.fromkeys(f for f, _ in next(iter(found.values())).index))
    ranks = importance.groupby(level=0).rank(ascending=False, method="max").astype(int)
    ranks = ranks.loc[sorted(ranks.index, key=lambda f: (families.index(f[0]), ranks.loc[f].sum()))]
    sizes = ranks.groupby(level=0).transform("size")
    shades = 1 - ranks.sub(1).div((sizes - 1).clip(lower=1), axis=0)
    subject = (
        "Each feature's rank within its family by mean |SHAP|, on the training pairs of each "
        "corpus. 1 is the most important, and ties share the worst of their ranks."
    )
    document.heading("Do the same features matter?")
    document.figure(
        "shap_ranks",
        subject + f" The first {_FEATURES} are shown." * (len(ranks) > _FEATURES),
        heat_figure,
        [f"{family}: {feature}" for family, feature in ranks.index[:_FEATURES]],
        list(found),
        *(table.to_numpy(float)[:_FEATURES] for table in (ranks, shades)),
        0,
    )
    document.table(
        "shap_agreement",
        "Spearman's correlation between two corpora's ranks. 1 is the same order, and 0 no "
        "relation.",
        [
            {"Corpora": f"{a} and {b}"}
            | {
                f"{family} ({len(own)})": own[[a, b]].corr("spearman").iloc[0, 1]
                for family, own in ranks.groupby(level=0, sort=False)
            }
            for a, b in combinations(found, 2)
        ],
    )
    with document.details("The ranks, as a table"):
        rows = ranks.rename_axis(["Family", "Feature"]).reset_index().to_dict("records")
        document.table("shap_ranks", subject, rows)


def _add_transfer(document: Document, corpora: dict[str, Evaluation]) -> None:
    """A row for each detector under `transfer`. One that was trained here has its own test too."""
    tests: dict[tuple[str, str], str] = {}
    columns = {
        name: tests.setdefault((each.corpus.test_checksum, each.corpus.positive), name)
        for name, each in corpora.items()
    }
    rivals = [s for each in corpora.values() for s in each.summaries.values() if s.detector]
    places = {each.corpus.name: place for place, each in enumerate(corpora.values())}
    rivals.sort(key=lambda rival: places.get(str(rival.trained_on), len(places)))  # A diagonal.
    files = {rival.id: PurePath(normpath(str(rival.detector))) for rival in rivals}
    stems = [file.stem for file in set(files.values())]
    rows: dict[PurePath, dict[str, Any]] = {}
    for rival in rivals:
        file = files[rival.id]
        label = file.stem if stems.count(file.stem) == 1 else f"{file.stem} ({rival.id})"
        about = {"Detector": label, "Trained on": rival.trained_on}
        row = rows.setdefault(file, about | dict.fromkeys(tests.values()))
        for name, each in corpora.items():
            for entry in each.votes.keys() & {rival.id, rival.own_experiment}:
                row[columns[name]] = each.interval(each.votes[entry].draws["balanced_accuracy"])
    corpora = {name: corpora[name] for name in tests.values()}
    if not any(sum(row[name] is not None for name in corpora) > 1 for row in rows.values()):
        return
    caption = "Balanced accuracy of each detector on each test set, in percent"
    chance = "On two classes, any guess scores 50."
    level = next(iter(corpora.values())).level
    document.heading("Do detectors travel?")
    document.table(
        "transfer", f"{caption}, with {level} bootstrap intervals. {chance}", rows.values()
    )
    scores = pd.DataFrame(
        [[row[name] and row[name].value for name in corpora] for row in rows.values()], dtype=float
    )
    document.figure(
        "transfer",
        f"{caption}. {chance}",
        heat_figure,
        [row["Detector"] for row in rows.values()],
        list(corpora),
        *(table.to_numpy() for table in (scores, scores / 50 - 1)),
        1,
    )
