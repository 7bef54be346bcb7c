import re

import pandas as pd
import pytest
from projects import REPO, SAMPLES, Project

MORE = """

def gap(a, b, power=1):
    from helpers import size

    return abs(size(a) - size(b)) ** power + len(a) / 100
"""
MODELS = """
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class Centroids(ClassifierMixin, BaseEstimator):
    def __init__(self, power):
        self.power = power

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.centres_ = np.array([X[y == c].mean(0) for c in self.classes_])
        return self

    def predict_proba(self, X):
        near = 1 / (1 + np.abs(X[:, None] - self.centres_).sum(2) ** self.power)
        return near / near.sum(1, keepdims=True)
"""
PARAMS = """
corpus: {train: train.csv, test: test.csv}
preprocess: {english: {tokenize: false}}
augment: {operations: [random_swap]}
features:
  digits: {file: my_features.py, function: shared_digits}
  value: {file: my_features.py, function: gap, power: 2, deps: [words.txt]}
  memory: {file: my_features.py, class: Memory, smoothing: 2}
  llm: {columns: [llm_score]}
sweep: {folds: 3, classifiers: [logistic_regression, naive_bayes]}
experiments:
  base:
    families: [overlap]
    classifiers:
      - logistic_regression
      - sklearn.ensemble.ExtraTreesClassifier
      - sklearn.svm.LinearSVC
    settings:
      sklearn.ensemble.ExtraTreesClassifier: {n_estimators: 5, max_depth: [2, 4]}
    voters: 2
    metric: mcc
    threshold: tuned
    vary:
      - settings.sklearn.ensemble.ExtraTreesClassifier.n_estimators: [9]
      - corpus.train_share: [0.5, 0.75]
  mine:
    extends: base
    vary: null
    families: [overlap, digits, value, memory, llm]
    leave_out: [digits_sh*]
    prune: true
    augment: true
    symmetric: true
    classifiers: [logistic_regression, my_models.Centroids]
    settings: {my_models.Centroids: {power: [1, 2]}}
  validated:
    corpus: {train: train.csv, test: test.csv, validation: dev.csv}
    families: [overlap, value, memory]
    classifiers: [logistic_regression, knn, naive_bayes]
    prune: {per_fold: true}
    voters: 2
    voting: stacking
    sweep: {metric: f1}
    threshold: tuned
transfer:
  llm: llm.csv
  again: {file: data/detectors/mine.zip, code: [my_features.py, my_models.py]}
report: {resamples: 200}
runtime: {workers: 1}
"""


@pytest.fixture(scope="session")
def documented():
    """The code blocks of the manual's page, by language."""
    page = (REPO / "docs/extending.md").read_text("utf-8")
    return {k: re.findall(rf"```{k}\n(.*?)```", page, re.S) for k in ("python", "yaml", "text")}


@pytest.fixture(scope="session")
def ideas(tmp_path_factory, documented):
    """A pipeline with every kind of idea, and no pretrained model."""
    project = Project(tmp_path_factory.mktemp("ideas"))
    folder = project.folder
    for split in ("train", "test"):
        pairs = pd.read_csv(SAMPLES / f"english-{split}.tsv", sep="\t")
        pairs["llm_score"] = (pairs["label"] + pairs.index % 7 / 5) / 2.2
        pairs.to_csv(folder / f"{split}.csv", index=False)
    pd.read_csv(folder / "train.csv").tail(40).to_csv(folder / "dev.csv", index=False)
    rival = pairs.rename(columns={"llm_score": "probability"})[["id", "probability"]]
    rival[::-1].to_csv(folder / "llm.csv", index=False)
    (folder / "my_features.py").write_text("\n\n".join(documented["python"]) + MORE)
    (folder / "helpers.py").write_text("def size(text):\n    return len(text.split())\n")
    (folder / "numbers.py").write_text("raise SystemExit('It hides a module of Python.')\n")
    (folder / "words.txt").write_text("some")
    (folder / "my_models.py").write_text(MODELS)
    (folder / "params.yaml").write_text(PARAMS)
    project.repro()
    project.first_log = project.log
    return project
