"""The counting that the word-overlap families share."""

from collections.abc import Iterable, Sequence
from typing import Any


def ngrams(words: Sequence[str], n: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(n)), strict=False))


def numbered(a: Sequence[str], b: Sequence[str]) -> tuple[list[int], list[int]]:
    """Two word lists for RapidFuzz, which would compare the words themselves only by hash."""
    numbers = {word: number for number, word in enumerate([*a, *b])}
    return [numbers[word] for word in a], [numbers[word] for word in b]


def as_columns(names: Iterable[str], rows: Iterable[Sequence[float]]) -> dict[str, Any]:
    """One row of values per pair, as one named array per feature."""
    import numpy as np

    names = list(names)
    table = np.fromiter(rows, dtype=np.dtype((np.float64, (len(names),))))
    return dict(zip(names, table.T, strict=True))
