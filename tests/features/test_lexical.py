import difflib
import random
from functools import cache
from random import Random

import pytest
from fuzzywuzzy import fuzz
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from nltk.util import ngrams, skipgrams
from rapidfuzz import fuzz as rapid
from rapidfuzz.utils import default_process

from paraphrase.errors import UserError
from paraphrase.features.fuzzy import SCORERS
from paraphrase.features.lexical import Lexical
from paraphrase.text.sentence import Sentence

WORDS = ["a", "the", "cat", "cats", "sat", "u.s.", "$", "£", "n't", "3.5", "Mat"]
_random = Random(0)
PAIRS = [
    tuple(" ".join(_random.choices(WORDS[:size], k=_random.randint(0, 14))) for _ in "ab")
    for size in (2, 5, 11)
    for _ in range(80)
] + [("", ""), ("$", "$"), ("$", "£"), ("a", "a"), ("stop", "stop the car now"), ("ab ab", "ba")]


def rows(pairs, ascii_only=True, **settings):
    sentences = [(Sentence(a, a), Sentence(b, b)) for a, b in pairs]
    columns = Lexical(**settings).score(sentences, {}, ascii_only=ascii_only)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


@cache
def lcs(a, b):
    if not a or not b:
        return 0
    return 1 + lcs(a[1:], b[1:]) if a[0] == b[0] else max(lcs(a[1:], b), lcs(a, b[1:]))


def test_columns():
    names = list(Lexical().features())
    assert len(names) == 22
    assert [names[i] for i in (0, 6, 9, 12, 14, 16, 20, 21)] == [
        *("fuzz_ratio", "common_1gram", "jaccard_1gram", "common_skip1"),
        *("jaccard_skip1", "bleu_1", "lcs_norm", "length_diff"),
    ]
    assert len(Lexical(orders=[4, 1, 2, 3, 3]).features()) == 24


def test_word_features_equal_nltk():
    for (text_a, text_b), row in zip(PAIRS, rows(PAIRS, orders=[1, 2, 3, 4]), strict=True):
        a, b = tuple(text_a.split()), tuple(text_b.split())
        grams = {f"{n}gram": [set(ngrams(s, n)) for s in (a, b)] for n in (1, 2, 3, 4)}
        grams |= {f"skip{k}": [set(skipgrams(s, 2, k)) for s in (a, b)] for k in (1, 2)}
        expected = {
            "lcs_norm": lcs(a, b) / max(1, len({*a, *b})),
            "length_diff": abs(len(text_a) - len(text_b)),
        }
        for kind, (x, y) in grams.items():
            expected[f"common_{kind}"] = len(x & y) / max(1, len(a + b))
            expected[f"jaccard_{kind}"] = len(x & y) / max(1, len(x | y))
        for n in (1, 2, 3, 4):
            weights = [1 / n] * n + [0] * (4 - n)
            expected[f"bleu_{n}"] = sentence_bleu([a], b, weights, SmoothingFunction().method7)
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("clean", [True, False])
@pytest.mark.parametrize(
    ("backend", "library", "option", "on", "off"),
    [
        ("fuzzywuzzy", fuzz, "full_process", True, False),
        ("rapidfuzz", rapid, "processor", default_process, None),
    ],
)
def test_fuzzy_scores_equal_plain_calls(clean, backend, library, option, on, off):
    for pair, row in zip(PAIRS, rows(PAIRS, clean, fuzzy_backend=backend), strict=True):
        for name in SCORERS:
            options = {option: on if clean else off} if "token" in name else {}
            assert row[f"fuzz_{name}"] == getattr(library, name)(*pair, **options), (name, pair)


def test_smoothed_bleu_exceeds_one():
    [row] = rows([("one two three four five six",) * 2])
    assert row["bleu_4"] == pytest.approx(1.1167, abs=5e-5)


@pytest.mark.parametrize("backend", ["fuzzywuzzy", "rapidfuzz"])
@pytest.mark.parametrize("ascii_only", [True, False])
def test_vowel_signs_count(backend, ascii_only):
    [row] = rows([("दिन", "दान")], ascii_only, fuzzy_backend=backend)
    assert all(0 < row[f"fuzz_{name}"] < 100 for name in SCORERS)
    assert row["jaccard_1gram"] == 0


def test_fuzzywuzzy_without_levenshtein_is_refused(monkeypatch):
    monkeypatch.setattr(fuzz, "SequenceMatcher", difflib.SequenceMatcher)
    with pytest.raises(UserError, match="Levenshtein"):
        rows([("a", "b")])


@pytest.mark.parametrize("letters", ["ab ", "abcdefgh  ", "图书馆几点 ", "दिनदान "])
def test_partial_scores_equal_fuzzywuzzys_on_random_texts(letters):
    from fuzzywuzzy import fuzz

    from paraphrase.features.fuzzy import fuzzy_scorer

    pick, scorer = random.Random(0), fuzzy_scorer("fuzzywuzzy", ascii_only=False)
    for size in [4, 12, 40, 300] * 25:
        a, b = (
            " ".join("".join(pick.choices(letters, k=pick.randrange(size))).split()) for _ in "ab"
        )
        assert scorer(a, b)[1::3] == [
            fuzz.partial_ratio(a, b),
            fuzz.partial_token_sort_ratio(a, b, full_process=False),
        ]
        assert scorer(a, b)[5] == fuzz.partial_token_set_ratio(a, b, full_process=False)
