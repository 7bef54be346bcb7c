"""The counting that the word-overlap families share."""

from collections.abc import Iterable, Sequence
from typing import Any


def ngrams(words: Sequence[str], n: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(n)), strict=False))


def numbered(a: Sequence[str], b: Sequence[str]) -> tuple[str, str]:
    """Two word lists with a character for each word. RapidFuzz would compare words only by hash.

    The first words get the first characters, on which it is several times faster.
    """
    codes = {word: chr(number) for number, word in enumerate(dict.fromkeys([*a, *b]))}
    return "".join([codes[word] for word in a]), "".join([codes[word] for word in b])


def as_columns(names: Iterable[str], rows: Iterable[Sequence[float]]) -> dict[str, Any]:
    """One row of values per pair, as one named array per feature."""
    import numpy as np

    names = list(names)
    table = np.fromiter(rows, dtype=np.dtype((np.float64, (len(names),))))
    return dict(zip(names, table.T, strict=True))
