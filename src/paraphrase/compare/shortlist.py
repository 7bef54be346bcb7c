"""The source sentences that are worth a detector's time: the nearest by embedding."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from paraphrase.compare.document import Document
from paraphrase.compare.match import Place
from paraphrase.models.encoder import encode
from paraphrase.models.settings import EncoderSettings
from paraphrase.progress import progress
from paraphrase.runtime import chunks

CHUNK = 500
ALL_UP_TO = 5000
"""Source sentences. Of more, a suspect meets only those that shared words pick out."""

NEAREST_SOURCES, NEAREST_SENTENCES = 2, 2


class Candidate(NamedTuple):
    place: Place
    text: str
    similarity: float


def _top(scores: np.ndarray, count: int) -> np.ndarray:
    best = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
    return best[np.lexsort((best, -scores[best]))]


class Shortlist:
    def __init__(
        self, sources: Sequence[Document], places: list[Place], encoder: EncoderSettings
    ) -> None:
        self._places, self._encoder = places, encoder
        self._texts = [sources[source].wording(sentence) for source, sentence in places]
        self._owners = np.array([place.source for place in places], int)
        self._embeddings: dict[str, np.ndarray] = {}

    @cached_property
    def _by_words(self) -> tuple[Any, Any, Any]:
        """TF-IDF, and its vectors of the sentences and of the whole sources."""
        from scipy.sparse import csr_array
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.preprocessing import normalize

        tfidf = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), dtype=np.float32)
        rows, count = tfidf.fit_transform(self._texts), len(self._texts)
        wholes = csr_array((np.ones(count), (self._owners, range(count)))) @ rows
        return tfidf, rows.T.tocsr(), normalize(wholes.sqrt())

    def pool(self, texts: Sequence[str], barred: Collection[int]) -> np.ndarray:
        """The numbers of the source sentences that one suspect's `texts` may meet."""
        allowed = ~np.isin(self._owners, list(barred))
        if len(allowed) > ALL_UP_TO and texts:
            tfidf, sentences, wholes = self._by_words
            rows = tfidf.transform(texts)
            nearness = wholes @ np.sqrt(np.asarray(rows.sum(0)).ravel())
            nearness[[source for source in barred if source < len(nearness)]] = -1
            picked = np.isin(self._owners, _top(nearness, NEAREST_SOURCES))
            for row in rows:
                picked[_top((row @ sentences).toarray()[0] * allowed, NEAREST_SENTENCES)] = True
            allowed &= picked
        return np.flatnonzero(allowed & bool(texts))

    def embed(self, texts: Iterable[str], pools: Iterable[np.ndarray]) -> None:
        """Each distinct sentence once."""
        wanted = sorted({*texts, *(self._texts[n] for pool in pools for n in pool)}, key=len)
        for batch in progress(list(chunks(wanted, CHUNK)), "encoding", unit="batch"):
            self._embeddings.update(zip(batch, encode(batch, self._encoder), strict=True))

    def nearest(self, texts: Sequence[str], pool: np.ndarray, count: int) -> list[list[Candidate]]:
        if not len(pool):
            return [[] for _ in texts]
        known = np.array([self._embeddings[self._texts[n]] for n in pool])
        return [
            [
                Candidate(self._places[pool[n]], self._texts[pool[n]], float(cosines[n]))
                for n in _top(cosines, count)
            ]
            for cosines in (known @ self._embeddings[text] for text in texts)
        ]
