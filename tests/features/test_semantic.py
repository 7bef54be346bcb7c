import random

import numpy as np
import pytest

from paraphrase.bench import reference
from paraphrase.features.measures import wordnet_similarity
from paraphrase.features.measures.hierarchy import DEPTH, similarities
from paraphrase.features.semantic import Semantic
from paraphrase.models.parser import parse
from paraphrase.models.settings import ParserSettings
from paraphrase.models.synsets import load_synsets
from paraphrase.models.wordnet import load_wordnet
from paraphrase.text.sentence import Sentence

PAIRS = [
    ("dog", "god"),
    ("zxqv", "vbnk"),
    ("zxqv", "zxqv"),
    ("the lawyer spoke", "the attorney spoke"),
    ("their decision was final", "they decided quickly"),
    ("a huge house", "a huge garden"),
    ("", "stop"),
    ("", ""),
    ("दिन", "दान"),
    ("the agent opened the case", "the the the agent zxqv closed a file"),
    ("einstein left germany and never returned", "the physicist quietly fled from europe"),
    ("geese flew over the frozen lakes while children ran", "birds crossed the icy water"),
]
FAMILY = Semantic()


@pytest.fixture(scope="module")
def wordnet():
    reader = load_wordnet()
    # NLTK takes seconds to find these; `test_depths` checks them.
    reader._max_depth.update({("n", False): DEPTH["n"], ("v", True): DEPTH["v"]})
    return reader


@pytest.fixture(scope="module")
def pairs():
    texts = [text for pair in PAIRS for text in pair]
    vectors = np.random.default_rng(0).normal(size=(len(texts), 8)).astype(np.float32)
    vectors[::3, :2] = 0
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    annotated = zip(texts, parse(texts, ParserSettings()), vectors, strict=True)
    sentences = [Sentence(text, text, parse=p, embedding=v) for text, p, v in annotated]
    return list(zip(sentences[::2], sentences[1::2], strict=True))


def score(pairs, family=FAMILY):
    columns = family.score(pairs, {}, ascii_only=True)
    assert list(columns) == list(family.features())
    return [{name: columns[name][n] for name in columns} for n in range(len(pairs))]


def offsets(pos):
    return [int(line[:8]) for line in load_synsets(pos)._data.splitlines() if line[:1] != b" "]


def test_every_feature_equals_its_library(pairs, wordnet):
    vectors = reference.keyed_vectors(FAMILY.vectors)
    for (a, b), row in zip(pairs, score(pairs), strict=True):
        assert row.pop("wmd") == pytest.approx(reference.wmd(a.words, b.words, vectors), abs=1e-6)
        expected = scipy_distances(a.embedding, b.embedding)
        expected |= reference.wordnet_similarity(a.parse, b.parse)
        assert row == pytest.approx(expected, abs=1e-9)


def test_values_depend_on_neither_order_nor_company(pairs, monkeypatch):
    together = score(pairs)
    assert score([(b, a) for a, b in pairs]) == together
    monkeypatch.setattr(wordnet_similarity, "BLOCK", 3)
    assert [score([pair])[0] for pair in pairs] == together


def test_known_traps(pairs):
    rows = score(pairs)
    assert rows[0]["wmd"] > 0.5  # As letters, the two words are the same.
    assert [rows[n]["wmd"] for n in (1, 2, 6, 7)] == [2, 0, 2, 0]
    assert all(0 <= row[name] <= 1 for row in rows for name in reference.WORDNET_FEATURES)
    assert rows[3]["wn_jcn"] == rows[3]["wn_path"] == 1
    assert rows[4]["wn_wup"] == 0  # No part of speech occurs on both sides.
    assert rows[5]["wn_path"] > 0.5  # The satellite `huge` is half of each sentence.


@pytest.mark.parametrize("pos", ["n", "v"])
def test_synset_pairs_equal_nltk(wordnet, pos):
    generator, synsets = random.Random(0), load_synsets(pos)
    everything = offsets(pos)
    # Several hypernyms are where subsumers tie and paths take short cuts.
    tangled = [n for n in generator.sample(everything, 4000) if synsets.node(n).branches][:25]
    chosen = tangled + generator.sample(sorted(synsets.information), 15) + everything[:2]
    pairs = [(a, b) for a in chosen for b in generator.sample(chosen, 10)]
    for synset in chosen:
        for ancestor in synsets.node(synset).ancestors:
            pairs += [(synset, ancestor), (ancestor, synset)]
    pairs += [(everything[0], everything[0])]
    expected = [
        reference.synset_similarities(*(wordnet.synset_from_pos_and_offset(pos, n) for n in pair))
        for pair in pairs
    ]
    np.testing.assert_allclose(similarities(pos, *np.array(pairs).T), expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize(("pos", "simulated_root"), [("n", 0), ("v", 1)])
def test_depths(pos, simulated_root):
    deepest = max(load_synsets(pos).node(n).max_depth for n in offsets(pos))
    assert deepest + simulated_root == DEPTH[pos]


@pytest.mark.parametrize("pos", ["n", "v", "a", "r"])
def test_senses_and_definitions_equal_nltk(wordnet, pos):
    generator = random.Random(1)
    lemmas = generator.sample(sorted(wordnet.all_lemma_names(pos)), 60)
    words = [lemma + ending for lemma in lemmas for ending in ("", "s", "es", "ed", "ing", "er")]
    words += [*generator.sample(sorted(wordnet._exception_map[pos]), 7), "Women", "flies", "s", ""]
    for word in words:
        expected = [(s.offset(), set(s.definition().split())) for s in wordnet.synsets(word, pos)]
        assert load_synsets(pos).senses(word) == expected


def test_needs_and_languages_follow_the_measures(pairs):
    assert (len(FAMILY.features()), FAMILY.needs()) == (14, {"parse", "embedding"})
    assert [reader.languages for reader in FAMILY.readers()] == [{"en"}, {"en"}]
    hindi = Semantic(measures=["embedding"])
    assert (hindi.needs(), hindi.readers(), hindi.signature()) == ({"embedding"}, [], {})
    assert len(score(pairs, hindi)[0]) == 7
    assert next(iter(score(pairs, Semantic(measures=["wordnet", "wmd"]))[0])) == "wmd"


def scipy_distances(a, b):
    from scipy.spatial import distance

    a, b, options = a.astype(float), b.astype(float), {"minkowski": {"p": 3}}
    names = "cosine", "cityblock", "jaccard", "canberra", "euclidean", "minkowski", "braycurtis"
    return {f"emb_{n}": getattr(distance, n)(a, b, **options.get(n, {})) for n in names}
