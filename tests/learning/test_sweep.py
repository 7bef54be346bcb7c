import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.ensemble import VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from paraphrase.corpus.info import CorpusInfo
from paraphrase.digests import frozen
from paraphrase.errors import UserError
from paraphrase.learning import fitting
from paraphrase.learning.classifiers import build, grid
from paraphrase.learning.criterion import Criterion
from paraphrase.learning.fitting import fit, predict_proba
from paraphrase.learning.folds import Training
from paraphrase.learning.learned import cross_fit
from paraphrase.learning.plan import SweepPlan
from paraphrase.learning.pruning import importance, shap_values
from paraphrase.learning.settings import PruneSettings
from paraphrase.learning.sweep import sweep
from paraphrase.learning.vetting import vet_size
from paraphrase.learning.vote import Vote, form_vote
from paraphrase.memo import Memo
from paraphrase.runtime import Workers
from paraphrase.spec import Spec

FOLDS = StratifiedKFold(5, shuffle=True, random_state=7)
cv_accuracy = Criterion().mean


def data(classes=2, rows=200):
    X, y = make_classification(rows, 6, n_informative=4, n_classes=classes, random_state=0)
    return pd.DataFrame(X * [1, 10, 100, 1, 1, 1]).add_prefix("f"), y


def plan(*names, **more):
    return SweepPlan(seed=7, folds=5, **{"classifiers": {name: {} for name in names}} | more)


def scaled(estimator):
    return make_pipeline(StandardScaler(), estimator)


@pytest.mark.parametrize("classes", [2, 3])
def test_sweep_and_soft_vote_equal_scikit_learn(classes, workers):
    X, y = data(classes)
    swept = sweep(
        Training.of(X, y), X[:9], plan("logistic_regression", "knn", "naive_bayes"), workers
    )
    by_k = [
        cross_val_score(scaled(KNeighborsClassifier(k)), X, y, cv=FOLDS).mean()
        for k in range(1, 26)
    ]
    k = 1 + int(np.argmax(np.round(by_k, 9)))
    assert swept.outcomes["knn"].settings == {"n_neighbors": k}

    members = [LogisticRegression(max_iter=1000), KNeighborsClassifier(k), GaussianNB()]
    reference = scaled(
        VotingClassifier([(str(i), m) for i, m in enumerate(members)], voting="soft")
    )
    vote, held_out = form_vote({n: o.held_out for n, o in swept.outcomes.items()}, y, swept.folds)
    assert held_out == pytest.approx(
        cross_val_predict(reference, X, y, cv=FOLDS, method="predict_proba")
    )
    test = vote.combine({name: outcome.test for name, outcome in swept.outcomes.items()})
    assert test == pytest.approx(reference.fit(X, y).predict_proba(X[:9]))


@pytest.mark.parametrize("gamma", ["scale", "auto", 0.02])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_svm_equals_scikit_learns_calibrated_one(classes, gamma, workers):
    X, y = data(classes)
    X["constant"] = 1.0  # So that `scale` and `auto` differ.
    found = sweep(Training.of(X, y), X, plan(classifiers={"svm": {"gamma": gamma}}), workers)
    reference = scaled(CalibratedClassifierCV(SVC(gamma=gamma), cv=FOLDS, ensemble=False))
    expected = cross_val_predict(reference, X, y, cv=FOLDS, method="predict_proba")
    assert found.outcomes["svm"].held_out == pytest.approx(expected, abs=1e-3)
    assert found.outcomes["svm"].test == pytest.approx(reference.fit(X, y).predict_proba(X))


def test_changing_one_classifier_refits_that_one(tmp_path, monkeypatch):
    X, y = data()
    fitted, build = [], fitting.build
    monkeypatch.setattr(fitting, "build", lambda *given: fitted.append(given[:2]) or build(*given))

    def run(c, memo):
        fitted.clear()
        chosen = {"logistic_regression": {}, "knn": {}, "svm": {"C": c}}
        swept = sweep(
            Training.of(X, y), X[:9], plan(classifiers=chosen, saved=True), Workers(memo=memo)
        )
        return [(o.held_out.tobytes(), o.test.tobytes(), o.model) for o in swept.outcomes.values()]

    memo = Memo(tmp_path, 10**9)
    run(1, memo)
    assert len(fitted) == 3 * 6
    recalled = run([1, 2], memo)
    assert {(name, point["C"]) for name, point in fitted} == {("svm", 2)}
    assert recalled == run([1, 2], Memo())
    y[0] = 1 - y[0]
    run(1, memo)
    assert {name for name, _ in fitted} == {"logistic_regression", "knn", "svm"}


def test_a_model_that_cannot_be_saved_is_still_scored(workers):
    X, y = data()
    chosen = {"histogram_boosting": {"early_stopping": True, "scoring": "accuracy", "max_iter": 3}}
    swept = sweep(Training.of(X, y), X[:1], plan(classifiers=chosen, saved=True), workers)
    outcome = pickle.loads(frozen(swept)).outcomes["histogram_boosting"]
    assert "can't be saved so that it loads" in outcome.model
    assert outcome.held_out.shape == (200, 2)


def test_pruning_in_each_fold_sees_that_folds_training_rows_alone(workers):
    X, y = data()
    pruning = {"settings": {}, "threshold": 0.3, "families": [list(X)]}
    swept = sweep(Training.of(X, y), X[:1], plan("naive_bayes", pruning=pruning), workers)

    def kept(rows):
        found = importance(X, shap_values(X.iloc[rows], y[rows], PruneSettings()))
        return [feature for feature, value in found.items() if value > 0.3]

    assert list(swept.typical) == kept(np.arange(200)) == list(X.columns.drop(swept.pruned))
    assert len({tuple(kept(rows)) for rows, _ in FOLDS.split(X, y)}) > 1
    for rows, held in FOLDS.split(X, y):
        table = X[kept(rows)]
        expected = (
            scaled(GaussianNB()).fit(table.iloc[rows], y[rows]).predict_proba(table.iloc[held])
        )
        assert swept.outcomes["naive_bayes"].held_out[held] == pytest.approx(expected)


def test_random_labels_with_copies_stay_at_chance_unless_copies_cross_folds(workers):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(300, 5)), rng.integers(2, size=300)
    table = pd.DataFrame(np.tile(X, (3, 1)) + rng.normal(0, 0.01, (900, 5))).add_prefix("f")
    sound = Training(table, np.tile(y, 3), np.tile(np.arange(300), 3), np.arange(900) < 300)
    swept = sweep(sound, table[:1], plan("knn", "svm"), workers)
    assert (swept.folds == Training.of(table[:300], y).folds(5, 7)).all()
    for outcome in swept.outcomes.values():
        assert len(outcome.held_out) == 300
        assert 41 < cv_accuracy(outcome.held_out, y, swept.folds) < 59
    leaky = sweep(Training.of(table, sound.y), table[:1], plan("knn"), workers)
    assert cv_accuracy(leaky.outcomes["knn"].held_out, leaky.y, leaky.folds) > 90


@pytest.mark.parametrize("family", ["tfkld", "entailment"])
def test_learned_features_stay_at_chance_on_random_labels(family, workers):
    from paraphrase.features.registry import family_class

    rng = np.random.default_rng(1)
    y = rng.integers(2, size=300)
    if family == "tfkld":
        settings = {"smoothing": 0.1, "dimensions": 100}
        material = {
            f"_tfkld_{side}": ["\t".join(map(str, rng.integers(400, size=12))) for _ in y]
            for side in "ab"
        }
    else:
        settings = {"probe_c": 1}
        material = {f"_entailment_{n}": rng.normal(size=300) for n in range(400)}
    training = Training.of(pd.DataFrame(material), y)
    swept = sweep(
        training,
        training.table[:1],
        plan("logistic_regression", learned={family: settings}),
        workers,
    )
    assert 41 < cv_accuracy(swept.outcomes["logistic_regression"].held_out, y, swept.folds) < 59

    learner, crossed = cross_fit(family_class(family)(**settings), training, 7)
    memorised = learner.transform(training.table)
    assert abs(np.corrcoef(crossed.iloc[:, 0], y)[0, 1]) < 0.2
    assert np.corrcoef(memorised.iloc[:, 0], y)[0, 1] > 0.5


@pytest.mark.parametrize("seed", range(10))
def test_grouped_folds_are_stratified_and_share_no_sentence_even_in_one_long_chain(seed):
    rng = np.random.default_rng(seed)
    y, chain = rng.permutation(120) % 3, np.c_[np.arange(120), np.arange(1, 121)]
    training = replace(Training.of(pd.DataFrame(index=y), y), sentences=chain)
    for kept, held in training.splits(training.folds(10, seed)):
        assert np.bincount(y[held]).tolist() == [4, 4, 4]
        assert set(kept) == set(range(120)) - {*held, *held - 1, *held + 1}


def test_grouped_folds_with_nothing_left_to_train_on_are_refused():
    y = np.arange(20) % 2
    training = replace(Training.of(pd.DataFrame(index=y), y), sentences=np.zeros((20, 2), int))
    with pytest.raises(UserError, match="share sentences"):
        list(training.splits(training.folds(4, 0)))


def test_voters_are_the_best_with_ties_in_table_order():
    y, folds = np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])
    right, half = np.eye(2)[y], np.eye(2)[[0, 0, 0, 0]]
    vote, _ = form_vote({"a": half, "b": 1 - right, "c": right, "d": half}, y, folds, 3)
    assert vote.members == ["c", "a", "d"]


def test_hard_voting_counts_heads_and_settles_ties_by_probability():
    found = {"a": np.array([[0.4, 0.6]]), "b": np.array([[0.45, 0.55]]), "c": np.array([[1.0, 0]])}
    assert Vote(members=[*"abc"]).combine(found).argmax() == 0
    hard = Vote(members=[*"abc"], voting="hard").combine(found)
    assert hard[0] == pytest.approx([1 / 3, 2 / 3], abs=1e-3)
    found["c"] = np.array([[0.55, 0.45]])
    assert Vote(members=[*"ac"], voting="hard").combine(found).argmax() == 1


@pytest.mark.parametrize("classes", [2, 3])
def test_stacking_equals_logistic_regression_on_log_probabilities(classes):
    rng = np.random.default_rng(0)
    y, folds = rng.integers(classes, size=90), np.arange(90) % 3
    found = {name: rng.dirichlet([5] * classes, size=90) for name in "ab"}
    vote, _ = form_vote(found, y, folds, ["a", "b"], "stacking")
    logs = np.log(np.hstack(list(found.values())))
    assert vote.combine(found) == pytest.approx(
        LogisticRegression().fit(logs, y).predict_proba(logs)
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_shap_credits_neither_a_constant_nor_a_later_twin(classes):
    from shap import TreeExplainer
    from xgboost import XGBClassifier

    X, y = data(classes)
    X = X.assign(constant=1.0, twin=X["f0"] * 2)
    values = shap_values(X, y, PruneSettings())
    found = importance(X, values)
    assert [feature for feature, value in found.items() if value <= 0] == ["constant", "twin"]
    model = XGBClassifier(n_estimators=100, max_depth=3, learning_rate=0.1, n_jobs=1).fit(X, y)
    expected = TreeExplainer(model).shap_values(X)
    assert (values if classes > 2 else values[:, :, 1]) == pytest.approx(expected, abs=1e-6)


def test_exact_classifiers_are_refused_on_large_corpora_by_naming_their_approximations():
    def vet(pairs, copies, *names):
        spec = Spec(classifiers=names, augment={"copies": copies - 1} if copies > 1 else None)
        vet_size(
            "e", spec, CorpusInfo.model_construct(train_counts=dict.fromkeys("01", pairs // 2))
        )

    vet(50_000, 1, "svm", "gradient_boosting")
    vet(400_000, 1, "nystroem_svm", "histogram_boosting")
    with pytest.raises(UserError, match="list nystroem_svm"):
        vet(20_000, 3, "svm")
    with pytest.raises(UserError, match=r"histogram_boosting.*nystroem_svm"):
        vet(400_000, 1, "gradient_boosting", "svm")


def test_approximations_come_close_to_the_exact_classifiers(workers):
    X, y = data(rows=400)
    names = "svm", "nystroem_svm", "gradient_boosting", "histogram_boosting"
    swept = sweep(Training.of(X, y), X[:1], plan(*names), workers)
    scores = [cv_accuracy(swept.outcomes[name].held_out, y, swept.folds) for name in names]
    assert scores[1::2] == pytest.approx(scores[::2], abs=4)


def test_tied_neighbours_give_one_answer_alone_in_a_batch_and_on_any_threads():
    generator = np.random.default_rng(0)
    X, y = generator.integers(4, size=(1500, 2)).astype(float), generator.integers(2, size=1500)
    model = fit("knn", {"n_neighbors": 7, "algorithm": "brute"}, Training.of(pd.DataFrame(X), y), 0)
    with threadpool_limits(1):
        expected = model.predict_proba(X[:20])
    with threadpool_limits(2):
        assert (predict_proba(model, X[:20], 2) == expected).all()
        assert (np.vstack([predict_proba(model, row[None], 2) for row in X[:20]]) == expected).all()


def test_lightgbm_is_told_to_repeat_itself():
    settings = build("lightgbm", grid("lightgbm", {})[0], seed=0).get_params()
    assert (settings["deterministic"], settings["force_row_wise"]) == (True, True)
