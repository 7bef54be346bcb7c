"""The lexical features of Saha and Bharadwaja Kumar: 22 with the default n-gram orders."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, ClassVar

from pydantic import Field, field_validator

from paraphrase.arithmetic import ratio
from paraphrase.features.base import Columns, Family, State
from paraphrase.features.counting import as_columns, ngrams, numbered
from paraphrase.features.fuzzy import SCORERS, Backend, fuzzy_scorer
from paraphrase.text.sentence import Pair

SKIPS = (1, 2)
BLEU_ORDERS = 4
# Smoothing averages each precision with the next, so BLEU-4 needs 5-grams.
COUNTED_ORDERS = BLEU_ORDERS + 1
SMOOTHING_K = 5


class Lexical(Family):
    one_sided: ClassVar[bool] = True

    orders: tuple[Annotated[int, Field(ge=1, le=COUNTED_ORDERS)], ...] = Field(
        default=(1, 2, 3), min_length=1
    )
    fuzzy_backend: Backend = "fuzzywuzzy"

    @field_validator("orders")
    @classmethod
    def _distinct(cls, orders: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(set(orders)))

    def features(self) -> dict[str, str]:
        return {
            **{f"fuzz_{name}": f"Fuzzy {name.replace('_', ' ')}" for name in SCORERS},
            **{f"common_{n}gram": f"Common {n}-grams" for n in self.orders},
            **{f"jaccard_{n}gram": f"Jaccard of {n}-grams" for n in self.orders},
            **{f"common_skip{k}": f"Common {k}-skip bigrams" for k in SKIPS},
            **{f"jaccard_skip{k}": f"Jaccard of {k}-skip bigrams" for k in SKIPS},
            **{f"bleu_{n}": f"BLEU-{n}" for n in range(1, BLEU_ORDERS + 1)},
            "lcs_norm": "Normalised longest common subsequence",
            "length_diff": "Length difference",
        }

    def fetch(self) -> None:
        fuzzy_scorer(self.fuzzy_backend, ascii_only=False)

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        fuzzy = fuzzy_scorer(self.fuzzy_backend, ascii_only)
        # Bounded: a sentence's n-grams take tens of kilobytes, and repeats are mostly neighbours.
        counted = lru_cache(128)(_Grams)
        rows = (
            [
                *fuzzy(a.text, b.text),
                *self._word_scores(counted(a.text), counted(b.text)),
                abs(len(a.text) - len(b.text)),
            ]
            for a, b in pairs
        )
        return as_columns(self.features(), rows)

    def _word_scores(self, a: "_Grams", b: "_Grams") -> list[float]:
        from rapidfuzz.distance import LCSseq

        shared = [in_a & in_b for in_a, in_b in zip(a.distinct, b.distinct, strict=True)]
        words = len(a.words) + len(b.words)
        contiguous = [
            (len(shared[n - 1]), len(a.distinct[n - 1]) + len(b.distinct[n - 1]))
            for n in self.orders
        ]
        skipping = [(len(x & y), len(x) + len(y)) for x, y in zip(a.skips, b.skips, strict=True)]
        scores = []
        for sizes in (contiguous, skipping):
            scores += [ratio(common, words) for common, _ in sizes]
            scores += [ratio(common, total - common) for common, total in sizes]
        matches = [_clipped(common, a, b, order) for order, common in enumerate(shared)]
        scores += _bleu(matches, len(a.words), len(b.words))
        either = len(a.distinct[0] | b.distinct[0])
        return [*scores, ratio(LCSseq.similarity(*numbered(a.words, b.words)), either)]


class _Grams:
    """One sentence's n-grams. The lists are indexed by n - 1."""

    def __init__(self, text: str) -> None:
        self.words = text.split()
        self.all = [ngrams(self.words, n) for n in range(1, COUNTED_ORDERS + 1)]
        self.distinct = [set(grams) for grams in self.all]
        self.skips = []
        bigrams = self.distinct[1]
        for skipped in SKIPS:
            bigrams = bigrams.union(zip(self.words, self.words[skipped + 1 :], strict=False))
            self.skips.append(bigrams)


def _clipped(common: set[tuple[str, ...]], a: _Grams, b: _Grams, index: int) -> int:
    """Shared n-grams, each as often as the sentence with fewer of it has it."""
    if any(len(side.all[index]) == len(side.distinct[index]) for side in (a, b)):
        return len(common)
    in_a, in_b = Counter(a.all[index]), Counter(b.all[index])
    return sum(min(in_a[gram], in_b[gram]) for gram in common)


def _bleu(matches: list[int], reference_length: int, hypothesis_length: int) -> list[float]:
    """Cumulative BLEU-1 to 4 with Chen and Cherry's smoothing 7, as NLTK computes it."""
    if not matches[0]:
        return [0.0] * BLEU_ORDERS
    precisions = []
    zeros = 0
    for index, count in enumerate(matches):
        smoothed = float(count)
        if not count and index < BLEU_ORDERS:  # Their smoothing 4.
            zeros += 1
            smoothed = math.log(hypothesis_length) / (2**zeros * SMOOTHING_K)
        precisions.append(smoothed / max(1, hypothesis_length - index))
    brevity = math.exp(min(0, 1 - reference_length / hypothesis_length))
    scores = []
    average, log_sum = precisions[0] + 1, 0.0
    for n in range(1, BLEU_ORDERS + 1):
        average = (average + precisions[n - 1] + precisions[n]) / 3  # Their smoothing 5.
        log_sum += math.log(average)
        scores.append(brevity * math.exp(log_sum / n))
    return scores
