"""The most confident mistakes: by id in the report, and with their text on a local page."""

from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation

_CONFIDENCE = "Confidence is the probability given to the wrong answer."


def confident_mistakes(evaluation: Evaluation, name: str) -> dict[int, dict[str, Any]]:
    """By position in the test set, the most confident first."""
    vote, classes = evaluation.votes[name], evaluation.corpus.classes
    confidence = vote.probabilities[np.arange(len(vote.predicted)), vote.predicted]
    order = np.argsort(-confidence, kind="stable")
    return {
        int(at): {
            "Pair": evaluation.pairs["id"].iloc[at],
            "Label": classes[evaluation.labels[at]],
            "Predicted": classes[vote.predicted[at]],
            "Confidence": confidence[at],
        }
        for at in order[~vote.right[order]][: evaluation.settings.mistakes]
    }


def add_mistakes(document: Document, evaluation: Evaluation) -> None:
    name = evaluation.reference
    if rows := confident_mistakes(evaluation, name):
        with document.details(f"The most confident mistakes of {name}"):
            caption = f"The most confident mistakes of {name}, by pair id. {_CONFIDENCE}"
            document.table(f"mistakes{evaluation.suffix}", caption, rows.values(), 3)


def write_mistakes(evaluations: list[Evaluation], path: Path) -> None:
    page = Document("The most confident mistakes")
    page.paragraph("This page quotes the corpus. Do not commit or publish it.", prominent=True)
    page.paragraph(_CONFIDENCE)
    for evaluation in evaluations:
        for name, vote in evaluation.votes.items():
            page.heading(name)
            page.paragraph(f"Wrong on {(~vote.right).sum():,} of {len(vote.right):,} test pairs.")
            for at, row in confident_mistakes(evaluation, name).items():
                page.heading(
                    f"{row['Pair']}: labelled {row['Label']}, predicted {row['Predicted']}, "
                    f"confidence {row['Confidence']:.3f}",
                    4,
                )
                page.bullets(evaluation.pairs.loc[at, ["sentence1", "sentence2"]])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page.html().encode())
