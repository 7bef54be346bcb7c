from math import log
from random import Random

import numpy as np
import pytest
from projects import CASES

from paraphrase import PairFeatures
from paraphrase.corpus.read import read_pairs
from paraphrase.features.mismatch import Mismatch
from paraphrase.text.sentence import Sentence

STATE = Mismatch().fit(Sentence(text, text) for text in ["a b", "a c", "a b", "d"])


def score(*pairs):
    sentences = [tuple(Sentence(text, text.lower()) for text in pair) for pair in pairs]
    return Mismatch().score(sentences, STATE, ascii_only=False)


@pytest.mark.parametrize(
    ("a", "b", "measure", "low", "high"),
    [
        ("1,200 or 3.50", "1200, 3.5, 7", "numbers", 2, 3),
        ("1,200 or 3.50", "1200, 3.5, 7", "numbers_unmatched", 0, 1),
        ("१,००,००० लोग २५", "100000 लोग 26", "numbers_unmatched", 1, 1),
        ("101 and 5", "100", "numbers_distant", 0, 1),
        ("Then Ann met Bo", "Ann and I met", "names", 0, 2),
        ("Then Ann met Bo", "Ann and I met", "names_unmatched", 0, 1),
        ("It isn’t so", "It is not so", "negations_unmatched", 0, 0),
        ("It is never so", "It is so", "negations_unmatched", 0, 1),
        ("वह नहीं आया।", "वह आया।", "negations_unmatched", 0, 1),
        ("दिन", "दान", "words_unmatched", 1, 1),
        ("दिन", "दान", "coverage_surface1", 0, 0),
        ("a b c", "a", "idf_unmatched", 0, log(8)),
        ("a b c", "a", "idf_unmatched_share", 0, log(8) / log(32 / 3)),
        ("a b c", "a", "idf_rarest", 0, log(4)),
        ("walked home", "walker", "words_dissimilar", 0, 1),
        ("walked home", "walker", "idf_dissimilar_share", 0, 0.5),
        ("x a p q r b c", "a b c", "runs_unmatched", 0, 2),
        ("x a p q r b c", "a b c", "run_unmatched", 0, 3),
        ("x a p q r b c", "a b c", "run_idf", 0, 3 * log(4)),
        ("x a p q r b c", "a b c", "run_at_edge", 0, 1),
        ("x a p q r b c", "a b c", "run_matched", 2, 3),
        ("a p q r b x y", "z a s b", "insertion_longest", 1, 2),
        ("a p q r b x y", "z a s b", "insertion_total", 1, 4),
        ("abc", "a", "characters", 1, 3),
        ("abc", "a", "characters_share", 0.25, 0.75),
        ("a a b c", "a b", "coverage_1gram", 0.5, 1),
        ("a a b c", "a b", "coverage_2gram", 1 / 3, 1),
        ("abcde", "abcx", "coverage_char3", 1 / 3, 1 / 2),
        ("A, b. c", "a b", "coverage_surface2", 0.5, 1),
    ],
)
def test_worked_by_hand(a, b, measure, low, high):
    columns = score((a, b))
    assert [columns[f"{measure}_{end}"][0] for end in ("min", "max")] == pytest.approx([low, high])


def test_synonyms_match():
    pair = Sentence("", "किताब", [[1]]), Sentence("", "पुस्तक", [[1]])
    assert Mismatch().score([pair], STATE, ascii_only=False)["words_unmatched_max"][0] == 0


def test_symmetric_and_finite():
    random = Random(0)
    words = ["a", "b", "Ann", "not", "12", "0", "9" * 400, "²", "दिन", "?"]
    pairs = [
        [" ".join(random.choices(words, k=random.randint(0, 6))) for _ in "ab"] for _ in range(100)
    ]
    forward, backward = score(*pairs), score(*(pair[::-1] for pair in pairs))
    for name, column in forward.items():
        assert np.isfinite(column).all()
        assert (column == backward[name]).all()


def test_signs_points_and_negations():
    pairs = read_pairs(CASES / "numbers-negations.csv").pairs.set_index("id")
    table = PairFeatures("mismatch").fit_transform(pairs)
    columns = ["numbers_unmatched_max", "numbers_distant_min", "negations_unmatched_max"]
    assert table[columns].T.to_dict("list") == {
        "minus": [1, 1, 0],
        "point-differs": [1, 1, 0],
        "point-same": [0, 0, 0],
        "dont": [0, 0, 1],
        "number-one": [0, 0, 0],
    }


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *(
            (f"He {word} go", 1)
            for word in ("doesnt", "can`t", "WON’T", "don 't", "did n't", "cant")
        ),
        *((f"It is {words}", 0) for words in ("No.1", "no. 12", "at No 10", "a want", "an ant")),
        ("No 5-star hotel is near", 1),
        ("The answer is no.", 1),
    ],
)
def test_negations_as_people_type_them(text, count):
    table = PairFeatures("mismatch").fit_transform([(text, "Yes")])
    assert table["negations_unmatched_max"][0] == count
