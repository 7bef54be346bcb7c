"""The page of mistakes. It quotes the corpus, so it is no part of the report."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from paraphrase.reporting import duels
from paraphrase.reporting.document import Document
from paraphrase.reporting.duels import Duel
from paraphrase.reporting.evaluation import Evaluation, Model
from paraphrase.reporting.mistakes import CONFIDENCE, confident_mistakes

_PAIRS = 20_000  # In all comparisons together, so that a browser still opens the page.


def _texts(evaluation: Evaluation, at: int) -> dict[str, str]:
    return {f"Sentence {n}": evaluation.pairs.at[at, f"sentence{n}"] for n in (1, 2)}


def _won(evaluation: Evaluation, winner: Model, loser: Model) -> Iterator[dict[str, Any]]:
    """First the pairs on which their probabilities lie furthest apart."""
    classes = evaluation.corpus.classes
    gap = abs(winner.probabilities - loser.probabilities)[:, evaluation.positive]
    order = np.argsort(-gap, kind="stable")
    for at in order[(winner.right & ~loser.right)[order]]:
        yield {
            "Pair": evaluation.pairs.at[at, "id"],
            "Label": classes[evaluation.labels[at]],
            "Wrong answer": classes[loser.predicted[at]],
            **_texts(evaluation, at),
        }


def _comparisons(evaluation: Evaluation, evaluations: list[Evaluation]) -> list[Duel]:
    """With its base, or else with the reference. Rivals meet the best system too."""
    rivals = {n for n, s in evaluation.summaries.items() if s.is_rival}
    best = [d for d in duels.against(evaluation, evaluation.best) if rivals & {*d[:2]}]
    varied = [d._replace(first=f"{d.second} ({d.first})") for d in duels.of_variants(evaluation)]
    found = duels.against_bases(evaluation, evaluations) + varied
    found += duels.against_reference(evaluation)
    met = [{*duel[:2]} for duel in found]
    return found + [duel for duel in best if {*duel[:2]} not in met]


def _add_comparison(page: Document, evaluation: Evaluation, duel: Duel, limit: int) -> None:
    page.heading(f"{duel.first} against {duel.second}", 3)
    for one, other in ((0, 1), (1, 0)):
        winner, loser = duel.models[one], duel.models[other]
        count = int((winner.right & ~loser.right).sum())
        title = f"{duel[one]} is right and {duel[other]} wrong: {count:,} pair{'s' * (count != 1)}"
        if not count:
            page.paragraph(title)
            continue
        with page.details(title):
            rows = islice(_won(evaluation, winner, loser), limit)
            page.listing(f"The first {limit:,}." * (count > limit), rows)


def mistakes_page(evaluations: list[Evaluation]) -> str:
    page = Document("Mistakes")
    page.paragraph("This page quotes the corpus. Do not commit or publish it.", prominent=True)
    compared = [(each, duel) for each in evaluations for duel in _comparisons(each, evaluations)]
    if compared:
        page.heading("Where two systems differ")
        page.paragraph(
            "The test pairs that one got right and the other wrong. Those on which their "
            "probabilities lie furthest apart come first."
        )
    for evaluation, duel in compared:
        limit = max(evaluation.settings.mistakes, _PAIRS // (2 * len(compared)))
        _add_comparison(page, evaluation, duel, limit)
    page.heading("The most confident mistakes")
    for evaluation in evaluations:
        for name, vote in evaluation.votes.items():
            found = confident_mistakes(evaluation, name).items()
            wrong = f"{(~vote.right).sum():,} of {len(vote.right):,}"
            with page.details(f"{name}: wrong on {wrong} test pairs"):
                page.listing(CONFIDENCE, (row | _texts(evaluation, at) for at, row in found), 3)
    return page.html()
