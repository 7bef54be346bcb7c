"""Machine-translation metrics as paraphrase features (Madnani, Tetreault and Chodorow 2012)."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Literal, get_args

from pydantic import Field, field_validator

from paraphrase.features.base import Columns, Family, State
from paraphrase.features.counting import as_columns
from paraphrase.models import readers
from paraphrase.resources.packages import WORDNET
from paraphrase.text.sentence import Pair

Metric = Literal["ter", "chrf", "nist", "meteor"]
Scorer = Callable[[str, str], float]  # Reference, hypothesis.

TITLES = {"ter": "TER", "chrf": "chrF", "nist": "NIST", "meteor": "METEOR"}
NIST_ORDER = 5


class TranslationMetrics(Family):
    """Each sentence is the reference in turn; the lower and the higher score are the features."""

    metrics: tuple[Metric, ...] = Field(default=get_args(Metric), min_length=1)

    @field_validator("metrics")
    @classmethod
    def _distinct(cls, metrics: tuple[Metric, ...]) -> tuple[Metric, ...]:
        return tuple(metric for metric in get_args(Metric) if metric in metrics)

    def readers(self) -> list[readers.Reader]:
        return [readers.FIXED["meteor"]] * ("meteor" in self.metrics)

    def features(self) -> dict[str, str]:
        return {
            f"{metric}_{end}": f"{TITLES[metric]}, {word} direction"
            for metric in self.metrics
            for end, word in (("min", "lower"), ("max", "higher"))
        }

    def fetch(self) -> None:
        if "meteor" in self.metrics:
            _meteor()

    def signature(self) -> dict[str, str]:
        return {"wordnet": WORDNET.name} if "meteor" in self.metrics else {}

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        scorers = [_SCORERS[metric]() for metric in self.metrics]
        rows = (
            [
                value
                for scorer in scorers
                for value in sorted((scorer(a.text, b.text), scorer(b.text, a.text)))
            ]
            for a, b in pairs
        )
        return as_columns(self.features(), rows)


def _ter() -> Scorer:
    from paraphrase.features.measures.ter import ter

    return lambda reference, hypothesis: ter(reference.split(), hypothesis.split())


def _chrf() -> Scorer:
    from sacrebleu.metrics import CHRF

    metric = CHRF()
    return lambda reference, hypothesis: metric.sentence_score(hypothesis, [reference]).score


def _nist() -> Scorer:
    from nltk.translate.nist_score import sentence_nist

    def score(reference: str, hypothesis: str) -> float:
        expected, words = reference.split(), hypothesis.split()
        if not (expected and words):
            return 0.0
        # NLTK divides by zero at an order longer than the hypothesis, which would add nothing.
        return sentence_nist([expected], words, min(NIST_ORDER, len(words)))

    return score


@cache
def _meteor() -> Scorer:
    from nltk.stem.porter import PorterStemmer
    from nltk.translate.meteor_score import single_meteor_score

    from paraphrase.models.wordnet import load_wordnet

    # METEOR calls one method of each, for the same words again and again.
    stemmer = SimpleNamespace(stem=lru_cache(2**17)(PorterStemmer().stem))
    wordnet = SimpleNamespace(synsets=lru_cache(2**17)(load_wordnet().synsets))
    return lambda reference, hypothesis: single_meteor_score(
        reference.split(), hypothesis.split(), stemmer=stemmer, wordnet=wordnet
    )


_SCORERS: dict[str, Callable[[], Scorer]] = {
    "ter": _ter,
    "chrf": _chrf,
    "nist": _nist,
    "meteor": _meteor,
}
