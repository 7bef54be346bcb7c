"""Kinds of test pair, for the analysis of errors."""

import unicodedata

import numpy as np
import pandas as pd

from paraphrase.corpus.sentences import sentence_numbers
from paraphrase.text.visible import visible
from paraphrase.text.words import WORD, numbers, segment


def _contents(sentence: str) -> tuple[list[str], set[float]]:
    text = segment(unicodedata.normalize("NFKC", visible(sentence)).casefold())
    return WORD.findall(text), numbers(text)


def slices(pairs: pd.DataFrame) -> dict[str, np.ndarray]:
    """Which pairs each slice holds. Slices come from the raw text, so no setting moves them."""
    measures = []
    for first, second in zip(pairs["sentence1"], pairs["sentence2"], strict=True):
        (a, in_a), (b, in_b) = _contents(first), _contents(second)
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
    numbers, split = sentence_numbers(pairs), pairs["split"].to_numpy()
    return np.isin(numbers[split == "test"], numbers[split == "train"]).sum(axis=1) == 0
