"""The semantic features as one would first write them: NLTK, gensim and SciPy, pair by pair."""

import math
from functools import cache
from statistics import fmean
from typing import Any

from paraphrase.features.measures.lesk import WORDNET_POS
from paraphrase.features.measures.wmd import transport_solver
from paraphrase.models.parser import NOT_FOR_PARSING, load_spacy
from paraphrase.models.wordnet import load_wordnet, wordnet_folder
from paraphrase.text.sentence import Parse

WORDNET_FEATURES = ("wn_wup", "wn_path", "wn_lch", "wn_res", "wn_jcn", "wn_lin")


@cache
def keyed_vectors(model: str) -> Any:
    """A spaCy model's vectors as gensim's KeyedVectors."""
    from gensim.models import KeyedVectors

    vocab = load_spacy(model, NOT_FOR_PARSING).vocab
    vectors = KeyedVectors(vocab.vectors_length)
    vectors.vectors = vocab.vectors.data
    vectors.key_to_index = {vocab.strings[k]: row for k, row in vocab.vectors.key2row.items()}
    return vectors


def wmd(a: list[str], b: list[str], vectors: Any) -> float:
    transport_solver()  # Spare the baseline, too, POT's import of TensorFlow.
    distance = vectors.wmdistance(a, b)
    if math.isfinite(distance):
        return distance
    # gensim also gives infinity where different words all share one vector.
    known = all(any(word in vectors for word in words) for words in (a, b))
    return 0.0 if known or a == b else 2.0


@cache
def _semcor() -> tuple[Any, float]:
    """SemCor's counts, and the largest finite information content."""
    from nltk.corpus.reader import WordNetICCorpusReader

    load_wordnet()
    counts = WordNetICCorpusReader(str(wordnet_folder()), r".*\.dat").ic("ic-semcor.dat")
    return counts, max(math.log(pos[0] / min(pos.values())) for pos in counts.values())


def synsets(parse: Parse) -> list[Any]:
    from nltk.wsd import lesk

    # Given a part of speech, `lesk` would drop satellite adjectives.
    senses = (
        lesk(parse.words, word, synsets=load_wordnet().synsets(word, WORDNET_POS[tag]))
        for word, tag in zip(parse.words, parse.tags, strict=True)
        if tag in WORDNET_POS
    )
    return [sense for sense in senses if sense is not None]


def synset_similarities(a: Any, b: Any) -> list[float]:
    if a.pos() != b.pos() or a.pos() not in "nv":
        return [float(a == b)] * len(WORDNET_FEATURES)
    counts, largest = _semcor()
    jcn = a.jcn_similarity(b, counts)
    try:
        lin = a.lin_similarity(b, counts)
    except ZeroDivisionError:  # `entity` against itself
        lin = 0.0
    return [
        a.wup_similarity(b),
        a.path_similarity(b),
        a.lch_similarity(b) / a.lch_similarity(a),
        min(a.res_similarity(b, counts) / largest, 1.0),
        jcn / (1 + jcn) if jcn >= 0 else 1.0,  # NLTK gives 1 / distance.
        min(lin, 1.0),
    ]


def wordnet_similarity(a: Parse, b: Parse) -> dict[str, float]:
    first, second = synsets(a), synsets(b)
    if not first or not second:
        return dict.fromkeys(WORDNET_FEATURES, 0.0)

    def direction(own: list[Any], other: list[Any]) -> list[float]:
        scores = ([synset_similarities(one, two) for two in other] for one in own)
        best = [[max(measure) for measure in zip(*rows, strict=True)] for rows in scores]
        return [fmean(measure) for measure in zip(*best, strict=True)]

    both = zip(WORDNET_FEATURES, direction(first, second), direction(second, first), strict=True)
    return {name: (forward + backward) / 2 for name, forward, backward in both}
