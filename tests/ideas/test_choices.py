"""Metrics, thresholds, validation pairs and classifiers by their dotted names."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import GridSearchCV, PredefinedSplit, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from paraphrase.config import resolve
from paraphrase.errors import UserError
from paraphrase.fingerprint import fingerprint
from paraphrase.learning import saving
from paraphrase.learning.criterion import Criterion, decide
from paraphrase.learning.fitting import predict_proba
from paraphrase.learning.folds import Training
from paraphrase.learning.plan import SweepPlan
from paraphrase.learning.sweep import sweep
from paraphrase.learning.vetting import vet_settings
from paraphrase.learning.vote import form_vote, tune_threshold
from paraphrase.memo import Memo

X, Y = make_classification(240, 6, weights=[0.75], flip_y=0.2, random_state=3)
TRAINING = Training.of(pd.DataFrame(X), Y)
TREES = "sklearn.ensemble.ExtraTreesClassifier"
SCORERS = {"macro_f1": "f1_macro", "mcc": "matthews_corrcoef"}
METRICS = ["accuracy", "f1", "macro_f1", "mcc", "roc_auc"]


def run(workers, classifiers, training=TRAINING, **more):
    plan = SweepPlan(seed=7, folds=4, classifiers=classifiers, **more)
    return sweep(training, TRAINING.table[:9], plan, workers)


@pytest.mark.parametrize("metric", METRICS)
def test_a_dotted_classifier_is_searched_as_scikit_learn_would(metric, workers):
    grid = {"max_depth": [1, 3, 9], "n_estimators": [5]}
    swept = run(workers, {TREES: grid}, metric=metric)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), ExtraTreesClassifier(random_state=7)),
        {f"extratreesclassifier__{key}": values for key, values in grid.items()},
        scoring=SCORERS.get(metric, metric),
        cv=StratifiedKFold(4, shuffle=True, random_state=7),
    ).fit(X, Y)
    outcome, scale = swept.outcomes[TREES], 1 if metric in ("mcc", "roc_auc") else 100
    assert list(outcome.settings.values()) == list(search.best_params_.values())
    score = Criterion(metric).mean(outcome.held_out, Y, swept.folds)
    assert score == pytest.approx(scale * search.best_score_)
    assert outcome.test == pytest.approx(search.predict_proba(X[:9]))


def test_validation_pairs_choose_and_are_never_fitted_on(workers):
    held = np.arange(240) >= 160
    swept = run(workers, {"knn": {}}, replace(TRAINING, validation=held), metric="f1")
    model = make_pipeline(StandardScaler(), KNeighborsClassifier())
    grid = {"kneighborsclassifier__n_neighbors": range(1, 26)}
    search = GridSearchCV(model, grid, scoring="f1", cv=PredefinedSplit(held - 1), refit=False)
    model.set_params(**search.fit(X, Y).best_params_).fit(X[:160], Y[:160])
    assert swept.y.tolist() == Y[160:].tolist()
    assert swept.outcomes["knn"].held_out == pytest.approx(model.predict_proba(X[160:]))
    assert swept.outcomes["knn"].test == pytest.approx(model.predict_proba(X[:9]))


def test_voters_are_ranked_by_the_metric():
    y, folds = np.array([1, 1, 0, 0, 0, 0, 0, 0]), np.zeros(8, int)
    held_out = {"never": np.eye(2)[0 * y], "eager": np.eye(2)[[1, 1, 1, 1, 1, 0, 0, 0]]}
    for criterion, best in {
        ("accuracy", 1): "never",
        ("f1", 1): "eager",
        ("f1", 0): "never",
    }.items():
        assert form_vote(held_out, y, folds, 1, "soft", Criterion(*criterion))[0].members == [best]


def test_stacking_needs_each_class_among_the_validation_pairs():
    y = np.arange(20) % 2
    with pytest.raises(UserError, match="2 validation pairs of each class"):
        form_vote({"a": np.eye(3)[y]}, y, 0 * y, voting="stacking")


def test_below_the_threshold_the_likeliest_other_class_wins():
    chances = np.array([[0.5, 0.3, 0.2], [0.1, 0.29, 0.61], [0.15, 0.8, 0.05]])
    assert decide(chances, 1, None).tolist() == [0, 2, 1]
    assert decide(chances, 1, 0.3).tolist() == [1, 2, 1]
    assert decide(chances, 1, 0.9).tolist() == [0, 2, 0]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("metric", ["f1", "mcc", "roc_auc"])
def test_the_tuned_threshold_is_the_best_one(seed, metric):
    rng = np.random.default_rng(seed)
    p = rng.beta(2, 5, 80)
    y, chances = (rng.random(80) < p).astype(int), np.c_[1 - p, p]
    score = {"f1": metrics.f1_score, "mcc": metrics.matthews_corrcoef}.get(
        metric, metrics.balanced_accuracy_score
    )
    threshold = Criterion(metric).best_threshold(chances, y)
    best = max(score(y, p >= t / 100) for t in range(1, 100))
    assert score(y, p >= threshold) == pytest.approx(best)


def test_a_pairs_own_label_has_no_say_in_its_held_out_answer():
    rng = np.random.default_rng(0)
    p, y, folds = rng.random(40), rng.integers(2, size=40), np.arange(40) % 4
    flipped = np.where(folds == 0, 1 - y, y)
    first, second = (
        tune_threshold(np.c_[1 - p, p], v, folds, Criterion())[1] for v in (y, flipped)
    )
    assert first[folds == 0].tolist() == second[folds == 0].tolist()
    assert Criterion().best_threshold(np.eye(2)[y], y) == 0.5


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("sklearn.linear_model.RidgeClassifier", {"alpha": [1, 9]}),
        ("sklearn.naive_bayes.ComplementNB", {}),
        ("sklearn.neural_network.MLPClassifier", {"hidden_layer_sizes": [[4, 3]], "tol": 1}),
        ("sklearn.discriminant_analysis.LinearDiscriminantAnalysis", {}),
        ("xgboost.XGBRFClassifier", {"n_estimators": 3}),
        ("lightgbm.LGBMClassifier", {"n_estimators": 3, "verbose": -1}),
    ],
)
def test_any_classifier_is_seeded_and_saved(name, settings, workers):
    first, again = (run(workers, {name: settings}, saved=True).outcomes[name] for _ in range(2))
    assert (first.held_out == again.held_out).all()
    model = saving.loads(first.model, saving.unlisted_types(first.model))
    assert predict_proba(model, X[:9], 2) == pytest.approx(first.test)


OWN = """from sklearn.base import BaseEstimator, ClassifierMixin
class Sign(ClassifierMixin, BaseEstimator):
    def __init__(self, column=0):
        self.column = column
    def fit(self, X, y):
        self.rule_ = lambda X: X[:, self.column] > 0
        return self
    def predict(self, X):
        return self.rule_(X)
"""


def config_with(name, settings):
    entry = {"families": ["lexical"], "classifiers": [name], "settings": {name: settings}}
    return resolve({"experiments": {"e": entry}})


def test_a_users_classifier_may_give_only_answers_and_its_faults_name_the_line(
    tmp_path, monkeypatch, workers
):
    monkeypatch.chdir(tmp_path)
    Path("models").mkdir()
    Path("models/simple.py").write_text(OWN)
    name = "models.simple.Sign"
    code = config_with(name, {}).specs()[0].code
    outcome = run(workers, {name: {}}, code=code, saved=True).outcomes[name]
    assert outcome.test[:, 1].tolist() == (X[:9, 0] > X[:, 0].mean()).tolist()
    assert "Sign can't be saved" in outcome.model
    with pytest.raises(UserError, match=r"Sign: models/simple.py, line 6: IndexError"):
        run(workers, {name: {"column": 99}}, code=code)


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("ExtraTreesClassifier", {}, "goes by its dotted name"),
        ("sklearn.ensemble.ExtraTreeClassifer", {}, f"nearest valid choice is '{TREES[17:]}'"),
        ("nowhere.Model", {}, "Install it, or put nowhere.py in"),
        ("sklearn.linear_model.Ridge", {}, "no classifier"),
        ("os.system", {}, "no classifier"),
        (TREES, {"max_dept": 2}, "unknown key 'max_dept'.*'max_depth'"),
        (TREES, {"max_depth": [2, -1]}, "'max_depth' parameter .* must be"),
        ("sklearn.ensemble.VotingClassifier", {}, "missing 1 required"),
    ],
)
def test_bad_classifiers_are_refused_before_any_work(name, settings, message):
    with pytest.raises(UserError, match=message):
        vet_settings({}, config_with(name, settings).experiments.values(), Memo())


def test_a_library_that_is_edited_in_place_is_known_by_its_content(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for name, text in {"lab_a": "N = 1", "lab_b": "N = 2"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.py").write_text(text)
    found = fingerprint(["lab_a.model.M", "lab_b.model.M", "rapidfuzz"]).libraries
    assert found["lab_a"] != found["lab_b"]
    assert "sha256" not in found["rapidfuzz"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        *(
            ({"threshold": bad}, "give `tuned`, or a probability")
            for bad in (0, 1, 50, "tune", True)
        ),
        ({"sweep": {"metric": "auc"}}, "nearest valid choice is 'roc_auc'"),
        ({"corpus": {"name": "msrp", "validation": "d.tsv"}, "folds": 5}, "no effect with"),
        ({"corpus": {"name": "msrp", "train_share": 25}}, "train_share"),
        ({"code": {}}, "unknown key 'code'"),
    ],
)
def test_bad_choices_are_named(keys, message):
    with pytest.raises(UserError, match=message):
        resolve({"experiments": {"e": {"families": ["lexical"]} | keys}})
