import math
import random

import pytest

from paraphrase.features.alignment import Alignment
from paraphrase.text.sentence import Sentence

# Every word below is unseen, and so weighs log 4, but for `the`, which weighs nothing.
STATE = {"documents": 4, "frequencies": {"the": 4}}


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))
    (tmp_path / "v.txt").write_text("3 3\ndog 1 0 0\npup 4 3 0\nran 0 0 1\n")
    family = Alignment(vectors=str(tmp_path / "v.txt"))

    def one(a, b):
        columns = family.score([(Sentence(a, a), Sentence(b, b))], STATE, ascii_only=True)
        return {name: column[0] for name, column in columns.items()}

    return one


def test_values_worked_out_by_hand(score):
    assert score("the dog ran", "the ran pup zxqv") == pytest.approx(
        {
            "align_coverage_min": 1.8 / 3,
            "align_coverage_max": 1.8 / 2,
            "align_weakest_min": 0.2 * math.log(4),
            "align_weakest_max": math.log(4),
            "align_substitutes_min": 0.4,
            "align_substitutes_max": 0.8,
            "align_one_to_one": 3.6 / 5,
            "align_crossings": 1 / 3,
        }
    )


def test_an_unknown_word_matches_only_itself(score):
    assert score("दिन", "दिन")["align_coverage_min"] == 1
    assert score("दिन", "दान")["align_coverage_max"] == 0


def test_values_are_finite_and_symmetric(score):
    generator, words = random.Random(0), ["the", "dog", "pup", "ran", "zxqv"]
    for _ in range(200):
        a, b = (" ".join(generator.choices(words, k=generator.randrange(5))) for _ in range(2))
        assert score(a, b) == score(b, a)
        assert all(map(math.isfinite, score(a, b).values()))
