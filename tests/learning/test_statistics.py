import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from paraphrase.learning import statistics


def answers(seed, n_classes, n=120):
    """Labels, a model that is mostly right, and one that always gives class 0."""
    generator = np.random.default_rng(seed)
    labels = generator.integers(n_classes, size=n)
    fair = np.where(generator.random(n) < 0.7, labels, generator.integers(n_classes, size=n))
    return labels, np.array([fair, np.zeros(n, dtype=int)])


def probabilities(seed, n=150):
    generator = np.random.default_rng(seed)
    truth = generator.random(n) < 0.6
    return truth, np.round(0.7 * generator.random(n) + 0.3 * truth, 1)  # Many ties.


@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_scores_of_each_resample_match_scikit_learn(n_classes):
    labels, predicted = answers(n_classes, n_classes)
    (weights,) = statistics.resample(len(labels), 3, seed=1)
    scores = statistics.scores(statistics.Tally(labels, predicted, n_classes).count(weights), 1)
    for row, model in np.ndindex(3, 2):
        drawn = np.repeat(np.arange(len(labels)), weights[row].astype(int))
        y, said = labels[drawn], predicted[model, drawn]
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(y, said, zero_division=0)
        assert {name: values[row, model] for name, values in scores.items()} == pytest.approx(
            {
                "accuracy": 100 * metrics.accuracy_score(y, said),
                "precision": 100 * precision[1],
                "recall": 100 * recall[1],
                "f1": 100 * f1[1],
                "macro_f1": 100 * f1.mean(),
                "balanced_accuracy": 100 * metrics.balanced_accuracy_score(y, said),
                "mcc": metrics.matthews_corrcoef(y, said),
            }
        )


def test_macro_f1_leaves_out_a_class_that_never_occurs():
    labels, predicted = answers(0, 2)
    scores = statistics.scores(statistics.Tally(labels, predicted, 3).count(), 1)
    expected = metrics.f1_score(labels, predicted[0], average="macro")
    assert scores["macro_f1"][0, 0] == pytest.approx(100 * expected)


def test_resamples_are_seeded_and_each_draws_every_pair_once_on_average():
    first, again, other = (np.vstack(list(statistics.resample(3000, 700, s))) for s in (1, 1, 2))
    assert first.shape == (700, 3000)
    assert (first.sum(1) == 3000).all()
    assert (first == again).all() and (first != other).any()
    assert first.mean(0) == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_probability_scores_match_scikit_learn(seed):
    truth, probability = probabilities(seed)
    (weights,) = statistics.resample(len(truth), 4, seed)
    for ours, theirs in (
        (statistics.roc_auc, metrics.roc_auc_score),
        (statistics.brier, metrics.brier_score_loss),
    ):
        expected = [theirs(truth, probability, sample_weight=row.astype(float)) for row in weights]
        assert ours(truth, probability, weights) == pytest.approx(expected)


@pytest.mark.parametrize("only", [True, False])
def test_auc_of_one_class_is_undefined(only):
    auc = statistics.roc_auc(np.full(3, only), np.array([0.1, 0.5, 0.9]), np.ones((2, 3)))
    assert np.isnan([*auc, *statistics.percentile_interval(auc, 0.05)]).all()


def test_the_bootstrap_interval_matches_scipy():
    labels, predicted = answers(5, 2, n=600)
    (weights,) = statistics.resample(600, 1600, seed=0)
    draws = statistics.scores(statistics.Tally(labels, predicted, 2).count(weights), 1)["f1"][:, 0]
    expected = stats.bootstrap(
        (labels, predicted[0]),
        lambda y, said, axis: 200 * (y * said).sum(axis) / (y + said).sum(axis),
        paired=True,
        method="percentile",
        n_resamples=4000,
        rng=1,
    ).confidence_interval
    assert statistics.percentile_interval(draws, 0.05) == pytest.approx(expected, abs=0.3)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (5, 5), (0, 6), (12, 3), (900, 1000)])
def test_mcnemar_matches_statsmodels(wins, losses):
    cells = [7, wins, losses, 4]
    first, second = (
        np.repeat([True, True, False, False], cells),
        np.repeat([True, False] * 2, cells),
    )
    expected = mcnemar(np.reshape(cells, (2, 2)), exact=True).pvalue
    assert statistics.mcnemar(first, second) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("differences", "p"),
    [([0] * 99, 1), ([1] * 99, 0.02), ([-1] * 99, 0.02), ([1] * 95 + [0, 0, -1, -1], 0.1)],
)
def test_bootstrap_p_by_hand(differences, p):
    assert statistics.bootstrap_p(np.array(differences)) == pytest.approx(p)


def test_bootstrap_p_is_close_to_the_paired_t_test():
    differences = np.random.default_rng(3).normal(0.1, 1, 200)
    (weights,) = statistics.resample(200, 5000, seed=0)
    expected = stats.ttest_1samp(differences, 0).pvalue
    assert statistics.bootstrap_p(weights @ differences) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("size", [1, 2, 7, 45])
def test_holm_matches_statsmodels(size):
    p_values = np.round(np.random.default_rng(size).random(size) ** 4, 2)
    assert statistics.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_holm_of_no_tests():
    assert statistics.holm([]) == []
