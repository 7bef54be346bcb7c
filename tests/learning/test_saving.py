import subprocess
import sys
import zlib
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from paraphrase.learning.classifiers import CLASSIFIERS, grid
from paraphrase.learning.fitting import fit
from paraphrase.learning.folds import Training
from paraphrase.learning.saving import dumps, loads, unlisted_types

X = np.random.default_rng(0).normal(size=(60, 3))
FEW = {
    **dict.fromkeys(["xgboost", "lightgbm", "adaboost"], ("n_estimators", 3)),
    **dict.fromkeys(["gradient_boosting", "random_forest"], ("n_estimators", 3)),
    "histogram_boosting": ("max_iter", 3),
    "knn": ("n_neighbors", 3),
}
VARIANTS = [
    ("knn", {"algorithm": ["auto", "kd_tree"], "metric": ["euclidean", "manhattan", "chebyshev"]}),
    ("knn", {"algorithm": "ball_tree", "metric": ["canberra", "braycurtis", "hamming", "jaccard"]}),
    ("knn", {"algorithm": "ball_tree", "p": 3, "weights": "distance"}),
    ("knn", {"algorithm": "auto", "metric": "seuclidean", "metric_params": {"V": np.ones(3)}}),
    ("knn", {"algorithm": "auto", "metric": "mahalanobis", "metric_params": {"VI": np.eye(3)}}),
    ("knn", {"metric": "cosine"}),
    ("xgboost", {"booster": ["dart", "gblinear"], "max_depth": None}),
    ("lightgbm", {"boosting_type": "dart", "class_weight": "balanced"}),
    ("gradient_boosting", {"init": "zero", "subsample": 0.5, "n_iter_no_change": 1}),
    ("gradient_boosting", {"loss": "exponential"}),
    ("histogram_boosting", {"early_stopping": True}),
    ("random_forest", {"class_weight": {0: 1, 1: 2}, "ccp_alpha": 0.01}),
    ("logistic_regression", {"solver": ["liblinear", "saga"], "l1_ratio": 1}),
    ("svm", {"kernel": ["linear", "poly"], "class_weight": "balanced"}),
    ("majority", {"strategy": "stratified"}),
]
CASES = [(name, {}, classes) for name in CLASSIFIERS for classes in (2, 3)]
CASES += [(name, settings, 2) for name, settings in VARIANTS]


def fitted(name, settings, classes=2):
    training = Training.of(pd.DataFrame(X), X[:, :classes].argmax(axis=1))
    few = dict([FEW[name]]) if name in FEW else {}
    return [fit(name, point, training, seed=0) for point in grid(name, few | settings)]


@pytest.mark.parametrize(("name", "settings", "classes"), CASES)
def test_what_is_saved_loads_and_scores_alike(name, settings, classes):
    for model in fitted(name, settings, classes):
        found = loads(dumps(model)).predict_proba(X)
        np.testing.assert_array_equal(found, model.predict_proba(X))


def test_an_unlisted_type_loads_only_when_trusted():
    (model,) = fitted("naive_bayes", {})
    model[-1].extra_ = SimpleNamespace(a=1)
    data = dumps(model)
    assert unlisted_types(data) == ["types.SimpleNamespace"]
    with pytest.raises(TypeError, match="SimpleNamespace"):
        loads(data)
    assert loads(data, ["types.SimpleNamespace"])[-1].extra_.a == 1


def test_what_would_not_load_is_not_saved():
    (model,) = fitted("histogram_boosting", {"early_stopping": True, "scoring": "accuracy"})
    assert "HistGradientBoostingClassifier can't be saved" in dumps(model)  # It refers to itself.


def checksums():
    models = {name: fitted(name, {}) for name in CLASSIFIERS}
    models |= {"tree": fitted("knn", {"algorithm": "kd_tree"}), "set": [set("unordered")]}
    return [f"{name}:{zlib.crc32(dumps(model))}" for name, (model,) in models.items()]


def test_the_bytes_are_the_same_in_another_process(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    script = f"import runpy; print(*runpy.run_path({__file__!r})['checksums']())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == checksums()


def test_archives_as_skops_writes_them_still_load():
    import skops.io

    (model,) = fitted("gradient_boosting", {})
    found = loads(skops.io.dumps(model)).predict_proba(X)
    np.testing.assert_array_equal(found, model.predict_proba(X))
