"""Inverse document frequency, with each training sentence as a document."""

import math
from collections import Counter
from collections.abc import Iterable

from paraphrase.features.base import State
from paraphrase.text.sentence import Sentence


def count_documents(sentences: Iterable[Sentence]) -> State:
    frequencies: Counter[str] = Counter()
    documents = 0
    for sentence in sentences:
        frequencies.update(set(sentence.words))
        documents += 1
    return {"documents": documents, "frequencies": dict(sorted(frequencies.items()))}


def idf(word: str, state: State) -> float:
    """log(N / df). A word that training never saw counts as seen once."""
    return math.log(max(state["documents"], 1) / state["frequencies"].get(word, 1))


def idf_mass(words: Iterable[str], state: State) -> float:
    # fsum is exact, so the order of a set cannot show in the result.
    return math.fsum(idf(word, state) for word in words)
