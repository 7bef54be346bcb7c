from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.stats import entropy

from paraphrase.features.tfkld import TfKld
from paraphrase.features.tfkld_learner import kl_weights
from paraphrase.text.sentence import Parse, Sentence


def material(pairs):
    sentences = [(Sentence(a, a), Sentence(b, b)) for a, b in pairs]
    return pd.DataFrame(TfKld().score(sentences, {}, ascii_only=True))


def corpus(size, classes, seed):
    """Only the telling words decide the class: all classes share equally many of the others."""
    random = Random(seed)
    noise = [f"w{i}" for i in range(30)]
    y = np.arange(size) % classes
    endings = [("yes", "no"), ("yes", "yes"), ("maybe", "no")]
    pairs = [[" ".join([*random.sample(noise, 4), end]) for end in endings[label]] for label in y]
    return material(pairs), y


def test_material():
    parse = Parse(["dogs", "bark"], ["NOUN", "VERB"], [1, 1], ["nsubj", "ROOT"])
    pair = Sentence("", "dogs bark", parse=parse), Sentence("", "", parse=Parse([], [], [], []))
    family = TfKld(max_order=2, dependencies=True)
    assert family.needs() == {"parse"}
    assert family.score([pair], {}, ascii_only=True) == {
        "_tfkld_a": ["dogs\tbark\tdogs bark\tbark  dogs"],
        "_tfkld_b": [""],
    }


def test_weights_equal_scipys_divergence():
    # One term, in both sentences of 3 of 4 paraphrases and of 1 of 4 other pairs.
    either, both = csr_array(np.ones((8, 1))), csr_array(np.array([[1.0, 1, 1, 0, 1, 0, 0, 0]]).T)
    y = np.array([1, 1, 1, 1, 0, 0, 0, 0])
    p, q = 6 / 7, 2 / 5
    for labels in (y, 1 - y):
        weights, _ = kl_weights(either, both, labels, smoothing=1e-12)
        assert weights == pytest.approx([entropy([p, 1 - p], [q, 1 - q])])


@pytest.mark.parametrize("classes", [2, 3])
def test_learns_the_telling_words_whichever_sentence_is_first(classes):
    learner = TfKld().learner(0).fit(*corpus(240, classes, seed=0))
    new, y = corpus(60, classes, seed=1)
    scores = learner.transform(new)
    decisions = scores.filter(like="decision").to_numpy()
    predicted = decisions[:, 0] > 0 if classes == 2 else decisions.argmax(axis=1)
    assert (predicted == y).mean() > 0.95
    assert learner.terms_[learner.weights_.argmax()] == "yes"
    swapped = new.rename(columns={"_tfkld_a": "_tfkld_b", "_tfkld_b": "_tfkld_a"})
    pd.testing.assert_frame_equal(learner.transform(swapped), scores, atol=1e-12)
    pd.testing.assert_frame_equal(learner.transform(new[5:6]), scores[5:6], atol=1e-12)


def test_unseen_words_still_count_in_the_cosine():
    learner = TfKld().learner(0).fit(*corpus(40, 2, seed=0))
    scores = learner.transform(material([("दिन", "दिन"), ("दिन", "दान"), ("x y", "x z")]))
    assert list(scores) == list(TfKld().learned_features())
    assert scores.tfkld_cosine.tolist() == pytest.approx([1, 0, 0.5])


def test_random_labels_stay_at_chance():
    pairs, _ = corpus(600, 2, seed=0)
    y = np.random.default_rng(0).integers(2, size=600)
    scores = TfKld().learner(0).fit(pairs[:300], y[:300]).transform(pairs[300:])
    assert ((scores.tfkld_decision > 0) == y[300:]).mean() == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("pairs", "y"),
    [
        ([("", ""), ("", "")], [0, 1]),
        ([("a", "a"), ("b", "c")], [1, 0]),
        ([("a", "a"), ("a", "b")], [1, 1]),
        ([("a", "a"), ("a", "b")], [0, 2]),
    ],
)
def test_tiny_corpora(pairs, y):
    learner = TfKld().learner(0).fit(material(pairs), y)
    for new in (pairs, [("", "")], [("a z", "z")]):
        assert np.isfinite(learner.transform(material(new)).to_numpy()).all()
