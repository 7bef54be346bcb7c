"""Error analysis: accuracy on kinds of test pair."""

import re
import unicodedata

import numpy as np
import pandas as pd

from paraphrase.corpus.sentences import sentence_numbers
from paraphrase.reporting import names
from paraphrase.reporting.charts import Point, interval_figure
from paraphrase.reporting.document import Document
from paraphrase.reporting.evaluation import Evaluation

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def words(sentence: str) -> list[str]:
    """Split at spaces and punctuation, by category: `\\w` would cut words at vowel signs."""
    text = unicodedata.normalize("NFKC", sentence).casefold()
    return "".join(" " if unicodedata.category(c)[0] in "PS" else c for c in text).split()


def numbers(sentence: str) -> set[str]:
    """Numbers written in the digits of any script, without separators of thousands."""
    return {
        "".join(c if c == "." else str(int(c)) for c in number.replace(",", ""))
        for number in _NUMBER.findall(sentence)
    }


def slices(pairs: pd.DataFrame) -> dict[str, np.ndarray]:
    """Which pairs each slice holds. Slices come from the raw text, so no setting moves them."""
    measures = []
    for first, second in zip(pairs["sentence1"], pairs["sentence2"], strict=True):
        a, b, in_a, in_b = words(first), words(second), numbers(first), numbers(second)
        overlap = len(set(a) & set(b)) / max(1, len({*a, *b}))
        measures.append((overlap, abs(len(a) - len(b)), bool(in_a or in_b) + (in_a != in_b)))
    cuts: list[tuple[str, list[float], list[str]]] = [
        ("Overlap", [0.3, 0.5, 0.7], ["under 30%", "30 to 50%", "50 to 70%", "70% or more"]),
        ("Length gap", [2, 4, 7], ["0 to 1", "2 to 3", "4 to 6", "7 or more"]),
        ("Numbers", [1, 2], ["none", "the same", "mismatched"]),
    ]
    return {
        f"{title}: {label}": np.digitize(values, edges) == index
        for (title, edges, labels), values in zip(cuts, np.array(measures).T, strict=True)
        for index, label in enumerate(labels)
    }


def unseen(pairs: pd.DataFrame) -> np.ndarray:
    """For each test pair, whether neither of its sentences is in a training pair."""
    numbers, train = sentence_numbers(pairs), (pairs["split"] == "train").to_numpy()
    return np.isin(numbers[~train], numbers[train]).sum(axis=1) == 0


def add_slices(document: Document, evaluation: Evaluation) -> None:
    models = evaluation.with_baseline()
    kinds = {name: held for name, held in slices(evaluation.pairs).items() if held.any()}
    document.paragraph(
        "Overlap is the share of distinct words that the two sentences have in common, and the "
        "length gap is in words. Numbers are mismatched when one sentence has a number in digits "
        "that the other lacks. These slices describe the errors; nothing is tested on them."
    )
    shown = [evaluation.reference, names.BASELINE]
    points = [
        Point(f"{kind} ({held.sum():,})", *accuracy, name)
        for kind, held in kinds.items()
        for name in shown
        if (accuracy := evaluation.accuracy(models[name].right[held]))
    ]
    document.figure(
        f"errors{evaluation.suffix}",
        f"Accuracy of {evaluation.reference} by kind of pair. Brackets count the pairs, and "
        f"the {evaluation.level} intervals are binomial. The baseline's accuracy is the slice's "
        "share of paraphrases.",
        interval_figure({"Accuracy (%)": points}),
    )
    document.table(
        f"errors{evaluation.suffix}",
        "Accuracy of every experiment by kind of pair, in percent.",
        [
            {"Kind of pair": kind, "Test pairs": int(held.sum())}
            | {name: 100 * model.right[held].mean() for name, model in models.items()}
            for kind, held in kinds.items()
        ],
        1,
    )
    new = unseen(evaluation.run.pairs)
    document.paragraph(
        f"Test pairs that share a sentence with a training pair: {(~new).sum():,} of {len(new):,}."
    )
    document.table(
        f"unseen{evaluation.suffix}",
        "Accuracy with and without the test pairs that share a sentence with training, in percent, "
        f"with {evaluation.level} binomial intervals. The baseline shows how far the two groups "
        "differ in their labels alone.",
        [
            {
                "Experiment": name,
                "All pairs": model.score("accuracy"),
                "Without shared": evaluation.accuracy(model.right[new]),
                "Shared only": evaluation.accuracy(model.right[~new]),
            }
            for name, model in models.items()
        ],
    )
