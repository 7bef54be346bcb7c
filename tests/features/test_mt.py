import numpy as np
import pytest
import sacrebleu
from nltk.translate.meteor_score import meteor_score
from nltk.translate.nist_score import sentence_nist

from paraphrase.features.mt import TranslationMetrics
from paraphrase.models.wordnet import load_wordnet
from paraphrase.text.sentence import Sentence

REFERENCES = {
    "ter": lambda r, h: sacrebleu.sentence_ter(h, [r]).score,
    "chrf": lambda r, h: sacrebleu.sentence_chrf(h, [r]).score,
    "nist": lambda r, h: sentence_nist([r.split()], h.split()),
    "meteor": lambda r, h: meteor_score([r.split()], h.split(), wordnet=load_wordnet()),
}


def score(a, b):
    pair = Sentence(a, a), Sentence(b, b)
    columns = TranslationMetrics().score([pair], {}, ascii_only=True)
    return {name: column[0] for name, column in columns.items()}


@pytest.mark.parametrize("metric", REFERENCES)
def test_equals_the_library_in_both_directions(metric):
    a, b = "the man parked his car near the shops", "near the shop a man parks his auto every day"
    expected = sorted([REFERENCES[metric](a, b), REFERENCES[metric](b, a)])
    row = score(a, b)
    assert [row[f"{metric}_min"], row[f"{metric}_max"]] == pytest.approx(expected, abs=1e-9)
    assert row == score(b, a)


def test_short_sentences_worked_by_hand():
    row = score("stop", "stop the car now")
    assert (row["ter_min"], row["ter_max"]) == (75, 300)
    assert score("go on", "go on")["nist_min"] == 1
    assert score("दिन", "दान")["meteor_max"] == 0


@pytest.mark.parametrize("pair", [("", ""), ("", "word")])
def test_empty_sentences(pair):
    assert np.isfinite(list(score(*pair).values())).all()


def test_only_meteor_needs_english():
    assert TranslationMetrics().languages() == {"en"}
    assert TranslationMetrics(metrics=["chrf", "ter", "nist"]).languages() is None
