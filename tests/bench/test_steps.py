import numpy as np
import pandas as pd
import pytest
from projects import SAMPLES

from paraphrase.bench import general, steps
from paraphrase.bench.long_pairs import _long_pairs
from paraphrase.bench.run import _row
from paraphrase.bench.timing import Measurement
from paraphrase.corpus.limits import MAX_SENTENCE_LENGTH
from paraphrase.errors import UserError
from paraphrase.features.featurizer import Featurizer, distinct
from paraphrase.features.spec import FeatureSpec
from paraphrase.text.pairs import as_pairs


@pytest.mark.parametrize("name", steps.FEATURE_STEPS)
def test_both_sides_of_a_step_agree(name):
    texts = as_pairs(pd.read_csv(SAMPLES / "english-test.tsv", sep="\t").head(5))
    featurizer = Featurizer(FeatureSpec(features={"syntactic": {}}))
    pairs, step = featurizer.prepare(texts), steps.FEATURE_STEPS[name]
    featurizer.annotate(pairs)
    items = distinct(texts) if step.per_sentence else pairs
    ours = step.ours(items)
    assert ours.to_numpy() == pytest.approx(
        step.plain(items)[ours.columns].to_numpy(), abs=step.tolerance
    )


def test_general_gives_the_verdicts_of_a_plain_cross_encoder():
    texts = as_pairs(pd.read_csv(SAMPLES / "english-test.tsv", sep="\t").head(8))
    ours = general.ours(texts)
    assert ours["verdict"].nunique() == 2
    pd.testing.assert_frame_equal(ours, general.plain(texts))


def test_both_sweeps_agree(workers, monkeypatch):
    monkeypatch.setattr(steps, "FOLDS", 2)
    table, y = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 3))), np.arange(80) % 2
    pd.testing.assert_frame_equal(steps.sweep(table, y, workers), steps.plain_sweep(table, y, 1))


def test_values_that_differ_stop_the_benchmark():
    ours, plain = (Measurement(1, pd.DataFrame({"x": [value]}), 1) for value in (0.5, 0.6))
    with pytest.raises(UserError, match=r"differ by 0\.1"):
        _row("wmd", ours, plain, 1e-6)


def test_every_long_pair_is_accepted_and_has_the_length():
    pairs = as_pairs(_long_pairs([("One two.", "Three four.")], MAX_SENTENCE_LENGTH))
    assert {len(first) for first, _ in pairs} == {MAX_SENTENCE_LENGTH}
