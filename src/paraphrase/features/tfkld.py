"""TF-KLD (Ji and Eisenstein 2013): terms weighted by how well sharing them tells the classes apart.

`score` only lists each sentence's terms. All that needs labels is in the learner.
"""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from paraphrase.features.base import Columns, Family, Need, State
from paraphrase.features.counting import ngrams
from paraphrase.features.dependencies import dependency_triples
from paraphrase.features.terms import SEPARATOR, SIDES
from paraphrase.text.sentence import Pair, Sentence


class TfKld(Family):
    max_order: int = Field(default=1, ge=1, le=3)
    dependencies: bool = False
    smoothing: float = Field(default=100, gt=0)
    dimensions: int = Field(default=200, ge=1, le=1000)

    def needs(self) -> set[Need]:
        return {"parse"} if self.dependencies else set()

    def learned_features(self) -> dict[str, str]:
        return {
            "tfkld_decision": "TF-KLD classifier's decision",
            "tfkld_cosine": "TF-KLD cosine",
            "tfkld_latent_cosine": "TF-KLD latent cosine",
        }

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        return {
            name: [self._terms(pair[side]) for pair in pairs] for side, name in enumerate(SIDES)
        }

    def learner(self, seed: int) -> Any:
        from paraphrase.features.tfkld_learner import TfKldLearner

        return TfKldLearner(smoothing=self.smoothing, dimensions=self.dimensions, seed=seed)

    def _terms(self, sentence: Sentence) -> str:
        """N-grams as `word word`, and dependency pairs as `head  dependent`, with two spaces."""
        words = sentence.words
        terms = [" ".join(gram) for n in range(1, self.max_order + 1) for gram in ngrams(words, n)]
        if self.dependencies:
            triples = sorted(dependency_triples(sentence))
            terms += [f"{head}  {word}" for word, head, relation in triples if relation != "ROOT"]
        return SEPARATOR.join(terms)
