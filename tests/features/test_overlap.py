from math import log

import pytest

from paraphrase.features.overlap import Overlap
from paraphrase.text.sentence import Sentence

STATE = Overlap().fit(Sentence(text, text) for text in ["a b b", "a c", "a b", "d"])


def score(a, b):
    return [column[0] for column in Overlap().score([(a, b)], STATE, ascii_only=False).values()]


def test_worked_by_hand():
    common = log(4 / 3) + log(4 / 2)
    expected = [2, 2 / 4, common, common / (common + 2 * log(4)), 4, 3]
    assert score(Sentence("", "a b b c"), Sentence("", "b a unseen")) == pytest.approx(expected)


def test_a_word_of_b_is_shared_through_a_synset():
    a, b = Sentence("", "b", [[1, 2]]), Sentence("", "c d a", [[2], [1, 9], [9]])
    assert score(a, b)[:3] == pytest.approx([2, 2 / 4, 2 * log(4)])
    assert score(b, a)[:3] == pytest.approx([1, 1 / 4, log(2)])


def test_empty_sentences():
    assert score(Sentence("", ""), Sentence("", "")) == [0] * 6
