"""The six fuzzy string scores, from fuzzywuzzy or RapidFuzz."""

import warnings
from collections.abc import Callable
from typing import Any, Literal

import regex

from paraphrase.errors import UserError
from paraphrase.features.counting import numbered

Backend = Literal["fuzzywuzzy", "rapidfuzz"]

SCORERS = (
    "ratio",
    "partial_ratio",
    "token_sort_ratio",
    "token_set_ratio",
    "partial_token_sort_ratio",
    "partial_token_set_ratio",
)

_NON_ASCII_LETTER = regex.compile(r"[[\p{L}\p{M}]--\p{ASCII}]", flags=regex.V1)


def fuzzy_scorer(backend: Backend, ascii_only: bool) -> Callable[[str, str], list[float]]:
    """A function from two texts to the scores in `SCORERS`."""
    scores = _fuzzywuzzy() if backend == "fuzzywuzzy" else _rapidfuzz()

    def score(a: str, b: str) -> list[float]:
        # The libraries' cleaning drops vowel signs, so another script in the pair turns it off.
        both = a + b
        return scores(a, b, ascii_only and (both.isascii() or not _NON_ASCII_LETTER.search(both)))

    return score


def _fuzzywuzzy() -> Callable[[str, str, bool], list[float]]:
    with warnings.catch_warnings(action="ignore"):  # Its warning becomes the error below.
        from fuzzywuzzy import fuzz, utils
    from rapidfuzz import process
    from rapidfuzz.distance import Indel

    if fuzz.SequenceMatcher.__module__ == "difflib":
        raise UserError(
            "fuzzywuzzy gives other scores without the Levenshtein package. Run "
            "`pip install Levenshtein`, or set features.lexical.fuzzy_backend to rapidfuzz."
        )

    def partial_ratio(a: str, b: str) -> float:
        """fuzzywuzzy's, which scores one window of the longer text again for each match in it."""
        if a == b or not (a and b):
            return 100 * (a == b)
        short, long = sorted((a, b) if (a + b).isascii() else numbered(a, b), key=len)
        blocks = fuzz.SequenceMatcher(None, short, long).get_matching_blocks()
        starts = {max(0, there - here) for here, there, _ in blocks}
        windows = [long[start : start + len(short)] for start in starts]
        best: Any = process.extractOne(short, windows, scorer=Indel.normalized_similarity)
        return 100 if best[1] > 0.995 else round(100 * best[1])

    def scores(a: str, b: str, clean: bool) -> list[float]:
        """The same values as six plain calls, with the cleaning and sorting done once."""
        whole = [fuzz.ratio(a, b), partial_ratio(a, b)]
        if clean:
            a, b = (utils.full_process(text, force_ascii=True) for text in (a, b))
        words_a, words_b = sorted(a.split()), sorted(b.split())
        sorted_a, sorted_b = " ".join(words_a), " ".join(words_b)
        if clean and not (a and b):
            token_set = partial_set = 0.0
        else:
            token_set = fuzz.token_set_ratio(a, b, full_process=False)
            # Shared words are a prefix of both strings that the scorer compares.
            shared = not set(words_a).isdisjoint(words_b)
            distinct = (" ".join(dict.fromkeys(words)) for words in (words_a, words_b))
            partial_set = 100 if shared else partial_ratio(*distinct)
        token_sort = fuzz.ratio(sorted_a, sorted_b)
        return [*whole, token_sort, token_set, partial_ratio(sorted_a, sorted_b), partial_set]

    return scores


def _rapidfuzz() -> Callable[[str, str, bool], list[float]]:
    from rapidfuzz import fuzz, utils

    def scores(a: str, b: str, clean: bool) -> list[float]:
        whole = [fuzz.ratio(a, b), fuzz.partial_ratio(a, b)]
        if clean:
            a, b = utils.default_process(a), utils.default_process(b)
        return whole + [getattr(fuzz, name)(a, b) for name in SCORERS[2:]]

    return scores
