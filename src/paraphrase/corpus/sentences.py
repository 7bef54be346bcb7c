"""When two sentences count as the same one."""

import unicodedata

import numpy as np
import pandas as pd
import regex

from paraphrase.text.visible import visible

# DPIL often writes | for the danda.
_IGNORED = regex.compile(r"[\s\p{Quotation_Mark}`]|[\s\p{Sentence_Terminal}\p{Quotation_Mark}|]++$")


def sentence_key(text: str) -> str:
    """Equal for sentences that differ only in case, spacing, quotes, final stop or Unicode form."""
    return _IGNORED.sub("", unicodedata.normalize("NFKC", visible(text)).casefold())


def pair_keys(pairs: pd.DataFrame) -> list[frozenset[str]]:
    """Equal for pairs of the same two sentences, in either order."""
    both = zip(pairs["sentence1"].tolist(), pairs["sentence2"].tolist(), strict=True)
    return [frozenset(map(sentence_key, pair)) for pair in both]


def sentence_numbers(pairs: pd.DataFrame) -> np.ndarray:
    """A row per pair, with a number from 0 for each of its two sentences."""
    keys = pairs[["sentence1", "sentence2"]].map(sentence_key).to_numpy()
    return pd.factorize(keys.ravel())[0].reshape(-1, 2)
