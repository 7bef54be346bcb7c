"""The paper's 14 semantic features: Word Mover's Distance, embedding distances and WordNet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from paraphrase.features.base import Columns, Family, Need, State
from paraphrase.models import readers
from paraphrase.models.spacy_folder import DEFAULT_MODEL
from paraphrase.models.vector_source import describe_vectors
from paraphrase.models.wordnet import wordnet_folder
from paraphrase.resources.locate import local
from paraphrase.resources.packages import WORDNET
from paraphrase.text.sentence import Pair

Measure = Literal["wmd", "embedding", "wordnet"]

FEATURES: dict[Measure, dict[str, str]] = {
    "wmd": {"wmd": "Word Mover's Distance"},
    "embedding": {
        "emb_cosine": "Cosine distance",
        "emb_cityblock": "City-block distance",
        "emb_jaccard": "Jaccard distance",
        "emb_canberra": "Canberra distance",
        "emb_euclidean": "Euclidean distance",
        "emb_minkowski": "Minkowski distance",
        "emb_braycurtis": "Bray-Curtis distance",
    },
    "wordnet": {
        "wn_wup": "Wu-Palmer similarity",
        "wn_path": "Path similarity",
        "wn_lch": "Leacock-Chodorow similarity",
        "wn_res": "Resnik similarity",
        "wn_jcn": "Jiang-Conrath similarity",
        "wn_lin": "Lin similarity",
    },
}
NEEDS: dict[Measure, Need] = {"embedding": "embedding", "wordnet": "parse"}


class Semantic(Family):
    measures: tuple[Measure, ...] = Field(default=("wmd", "embedding", "wordnet"), min_length=1)

    vectors: str = Field(default=DEFAULT_MODEL, min_length=1)
    """For `wmd`: a spaCy model by name or folder, a word2vec file, or a gensim download name."""

    def needs(self) -> set[Need]:
        return {NEEDS[measure] for measure in self.measures if measure in NEEDS}

    def readers(self) -> list[readers.Reader]:
        found = {"wmd": readers.vectors(self.vectors, "semantic"), **readers.FIXED}
        return [found[measure] for measure in self.measures if measure in found]

    def features(self) -> dict[str, str]:
        chosen = (names for measure, names in FEATURES.items() if measure in self.measures)
        return {name: title for names in chosen for name, title in names.items()}

    def files(self) -> list[Path]:
        return local(self.vectors) if "wmd" in self.measures else []

    def fetch(self) -> None:
        if "wmd" in self.measures:
            from paraphrase.models.vectors import vectors_folder

            vectors_folder(self.vectors)
        if "wordnet" in self.measures:
            wordnet_folder()

    def signature(self) -> dict[str, str]:
        models = {"vectors": describe_vectors(self.vectors)} if "wmd" in self.measures else {}
        return models | ({"wordnet": WORDNET.name} if "wordnet" in self.measures else {})

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        if not pairs:
            return {name: [] for name in self.features()}
        columns: dict[str, Any] = {}
        if "wmd" in self.measures:
            from paraphrase.features.measures.wmd import word_movers_distance
            from paraphrase.models.vectors import load_vectors

            vectors = load_vectors(self.vectors)
            columns["wmd"] = [word_movers_distance(a.words, b.words, vectors) for a, b in pairs]
        if "embedding" in self.measures:
            import numpy as np

            from paraphrase.features.measures.distances import embedding_distances

            sides = (np.stack([pair[side].embedding for pair in pairs]) for side in (0, 1))
            columns |= embedding_distances(*sides)
        if "wordnet" in self.measures:
            from paraphrase.features.measures.wordnet_similarity import wordnet_similarity

            parses: list[Any] = [(a.parse, b.parse) for a, b in pairs]
            columns |= wordnet_similarity(parses)
        return columns
