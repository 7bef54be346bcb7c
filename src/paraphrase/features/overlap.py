"""The six features of Saini's Hindi system (section 3.2)."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from paraphrase.arithmetic import ratio
from paraphrase.features.base import Columns, Family, State
from paraphrase.features.counting import as_columns
from paraphrase.features.idf import count_documents, idf_mass
from paraphrase.features.synonyms import shared_words
from paraphrase.text.sentence import Pair, Sentence


class Overlap(Family):
    one_sided: ClassVar[bool] = True

    def features(self) -> dict[str, str]:
        return {
            "common_tokens": "Common tokens",
            "common_tokens_norm": "Normalised common tokens",
            "common_idf": "Common IDF score",
            "common_idf_norm": "Normalised common IDF score",
            "length_a": "Tokens in sentence 1",
            "length_b": "Tokens in sentence 2",
        }

    def fit(self, sentences: Iterable[Sentence]) -> State:
        return count_documents(sentences)

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        return as_columns(self.features(), (_overlap(a, b, state) for a, b in pairs))


def _overlap(a: Sentence, b: Sentence, state: State) -> list[float]:
    common = shared_words(b, a)
    either = {*a.words, *b.words}
    common_idf = idf_mass(common, state)
    return [
        len(common),
        ratio(len(common), len(either)),
        common_idf,
        ratio(common_idf, idf_mass(either, state)),
        len(a.words),
        len(b.words),
    ]
