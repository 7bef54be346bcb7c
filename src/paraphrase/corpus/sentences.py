"""When two sentences count as the same one."""

import unicodedata

import numpy as np
import pandas as pd
import regex

_IGNORED = regex.compile(r"\s|[\s\p{Sentence_Terminal}|]+$")  # DPIL often writes | for the danda.


def sentence_key(text: str) -> str:
    """Equal for sentences that differ only in case, spacing, final stop or Unicode form."""
    return _IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


def sentence_numbers(pairs: pd.DataFrame) -> np.ndarray:
    """A row per pair, with a number from 0 for each of its two sentences."""
    keys = pairs[["sentence1", "sentence2"]].map(sentence_key).to_numpy()
    return pd.factorize(keys.ravel())[0].reshape(-1, 2)
