import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from paraphrase.reporting.measures import Answers, binomial_interval, bootstrap, curves


@pytest.mark.parametrize(("right", "n", "alpha"), [(0, 5, 0.05), (9, 9, 0.1), (1330, 1725, 0.05)])
def test_the_binomial_interval_is_wilsons(right, n, alpha):
    expected = 100 * np.array(proportion_confint(right, n, alpha, method="wilson"))
    assert binomial_interval(right, n, alpha) == pytest.approx(expected, abs=1e-9)


def test_curves_by_hand():
    found = curves(np.array([True, False, True, False]), np.array([0.95, 0.91, 0.5, 0.1]))
    np.testing.assert_allclose(found["roc"], [[0, 0, 0.5, 0.5, 1], [0, 0.5, 0.5, 1, 1]])
    np.testing.assert_allclose(found["calibration"], [[0.1, 0.5, 0.93], [0, 1, 0.5], [1, 1, 2]])


@pytest.mark.parametrize("only", [True, False])
def test_curves_of_one_class(only):
    found = curves(np.full(2, only), np.array([0.25, 1 + 1e-9]))
    assert np.isfinite(found["roc"]).all()
    assert found["calibration"][1].tolist() == [only, only]


def test_draws_do_not_depend_on_the_batch():
    generator = np.random.default_rng(0)
    first, second = generator.integers(2, size=(2, 50))
    batch = [
        Answers(labels, 2, positive, generator.integers(2, size=50), generator.random(50))
        for labels, positive in ((first, 1), (first, 1), (first, 0), (second, 0))
    ]
    for answers, together in zip(batch, bootstrap(100, 7, batch), strict=True):
        np.testing.assert_equal(bootstrap(100, 7, [answers]), [together])
        assert together["accuracy"][0] == pytest.approx(
            100 * (answers.labels == answers.predicted).mean()
        )
