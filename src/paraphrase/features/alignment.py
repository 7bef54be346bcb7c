"""How well the words of each sentence find a counterpart in the other, by word vectors."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import Field

from paraphrase.features.base import Columns, Family, State
from paraphrase.features.idf import count_documents
from paraphrase.models import readers
from paraphrase.models.spacy_folder import DEFAULT_MODEL
from paraphrase.models.vector_source import describe_vectors
from paraphrase.resources.locate import local
from paraphrase.text.sentence import Pair, Sentence

FEATURES = {
    "align_coverage_min": "Aligned share of IDF, lower side",
    "align_coverage_max": "Aligned share of IDF, higher side",
    "align_weakest_min": "Worst-aligned content word, lower side",
    "align_weakest_max": "Worst-aligned content word, higher side",
    "align_substitutes_min": "Similarity of the words not shared, lower side",
    "align_substitutes_max": "Similarity of the words not shared, higher side",
    "align_one_to_one": "Share of IDF in the best one-to-one alignment",
    "align_crossings": "Share of crossing links in that alignment",
}


class Alignment(Family):
    vectors: str = Field(default=DEFAULT_MODEL, min_length=1)
    """A spaCy model by name or folder, a word2vec file, or a gensim download name."""

    def readers(self) -> list[readers.Reader]:
        return [readers.vectors(self.vectors, "alignment")]

    def features(self) -> dict[str, str]:
        return dict(FEATURES)

    def files(self) -> list[Path]:
        return local(self.vectors)

    def fetch(self) -> None:
        from paraphrase.models.vectors import vectors_folder

        vectors_folder(self.vectors)

    def signature(self) -> dict[str, str]:
        return {"alignment_vectors": describe_vectors(self.vectors)}

    def fit(self, sentences: Iterable[Sentence]) -> State:
        return count_documents(sentences)

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        from paraphrase.features.measures.word_alignment import align
        from paraphrase.models.vectors import load_vectors

        vectors = load_vectors(self.vectors)
        rows = [align(a.words, b.words, vectors, state) for a, b in pairs]
        return {name: [row.get(name, 0.0) for row in rows] for name in FEATURES}
