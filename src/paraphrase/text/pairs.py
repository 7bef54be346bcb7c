"""Pairs as callers give them."""

from collections.abc import Iterable, Mapping
from typing import Any

from paraphrase.corpus.limits import check_sentence
from paraphrase.errors import UserError


def as_pairs(given: Any) -> list[tuple[str, str]]:
    """Pairs of strings, from a sequence of them or a table with `sentence1` and `sentence2`."""
    if hasattr(given, "columns"):
        named = {"sentence1", "sentence2"} <= set(given.columns)
        given = (given[["sentence1", "sentence2"]] if named else given).to_numpy()
    pairs = []
    for number, pair in enumerate(given, 1):
        texts = () if isinstance(pair, str | Mapping) or not isinstance(pair, Iterable) else [*pair]
        if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
            raise UserError(
                f"Pair {number} is not two strings. Give a list such as [(a, b)], or a table "
                "with the columns sentence1 and sentence2."
            )
        for text in texts:
            check_sentence(text, f"Pair {number}")
        pairs.append((str(texts[0]), str(texts[1])))
    return pairs
