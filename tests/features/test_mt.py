import os
import random
import subprocess
import sys

import numpy as np
import pytest
import sacrebleu
from nltk.translate.meteor_score import meteor_score
from nltk.translate.nist_score import sentence_nist
from projects import CASES
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import TER

from paraphrase.corpus.read import read_pairs
from paraphrase.features.measures.ter import ter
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
    assert [reader.languages for reader in TranslationMetrics().readers()] == [{"en"}]
    assert not TranslationMetrics(metrics=["chrf", "ter", "nist"]).readers()


@pytest.mark.parametrize("seed", range(4))
def test_ter_equals_sacrebleus_where_many_shifts_tie(seed):
    pick, library = random.Random(seed), TER(case_sensitive=True)
    for length in [0, 3, 6, 9, 12, 15] * 8 + [24]:  # The longest runs out of shifts to try.
        a, b = (pick.choices("abcdef"[: 2 + seed], k=length + pick.randrange(2)) for _ in "ab")
        assert ter(a, b) == library.sentence_score(" ".join(b), [" ".join(a)]).score


def test_ter_of_long_texts():
    words = [f"w{n}" for n in range(1000)]
    moved = words[:500] + words[505:520] + words[500:505] + words[520:]
    assert ter(words, moved) == pytest.approx(0.1)  # One shift.
    assert ter(words, words[100:]) == pytest.approx(10)
    [[_, a, b]] = read_pairs(CASES / "paragraphs.csv").pairs.to_numpy()
    edits = ter(a.split(), b.split()) * len(a.split()) / 100
    assert 0 < edits <= Levenshtein.distance(a.split(), b.split())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only forked workers share files")
def test_a_forked_worker_does_not_move_its_parents_place_in_wordnet():
    code = """
import os
from paraphrase.models.wordnet import load_wordnet
wordnet = load_wordnet()
wordnet.synsets("dog", "n")
place = lambda: os.lseek(wordnet._data_file("n").stream.fileno(), 0, os.SEEK_CUR)
before = place()
if not os.fork():
    found = wordnet.synsets("zebra")[0].name()
    wordnet._data_file("n").seek(5_000_000)  # As in the middle of a look-up.
    os._exit(found != "zebra.n.01")
print(os.wait()[1], place() - before)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "0 0\n"
