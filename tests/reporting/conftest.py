"""Made-up runs, whose predictions the tests choose."""

import numpy as np
import pandas as pd
import pytest

from paraphrase.corpus.info import CorpusInfo
from paraphrase.reporting.run import Run
from paraphrase.results import VOTE, ClassifierSummary, Result, Summary, probability_column

FAMILIES = {"exp1": ["lexical"], "exp2": ["semantic"], "exp3": ["syntactic"]}
ALL = ["lexical", "semantic", "syntactic"]


class Maker:
    """Pair i has class i modulo the number of classes. A model is given by its mistakes."""

    def __init__(self, name="custom", classes=("0", "1"), positive="1", n=400):
        self.classes, self.n = list(classes), n
        self.labels = np.arange(n) % len(classes)
        self.generator = np.random.default_rng(0)
        corpus = CorpusInfo(
            name=name,
            title=f"Made-up {name}",
            checksum="0123456789abcdef" * 4,
            classes=self.classes,
            positive=positive,
            n_train=n,
            n_test=n,
            from_msrp=False,
        )
        pairs = [
            (
                split,
                f"{split}-{i}",
                f"Zebras saw {i} {split} otters",
                f"Zebras met {split} " * (1 + i % 4),
            )
            for split in ("train", "test")
            for i in range(n)
        ]
        pairs = pd.DataFrame(pairs, columns=["split", "id", "sentence1", "sentence2"])
        self.run = Run(corpus, {}, pairs, {}, seed=0)

    def table(self, split, model, wrong):
        k, predicted = len(self.classes), self.labels.copy()
        predicted[list(wrong)] = (predicted[list(wrong)] + 1) % k
        confidence = self.generator.uniform(0.51, 1, (self.n, 1))
        probabilities = np.where(np.eye(k)[predicted], confidence, (1 - confidence) / (k - 1))
        return pd.DataFrame(
            {
                "id": self.run.pairs["id"][self.run.pairs["split"] == split].to_numpy(),
                "model": model,
                "label": np.take(self.classes, self.labels),
                "predicted": np.take(self.classes, predicted),
                **dict(zip(map(probability_column, self.classes), probabilities.T, strict=True)),
            }
        )

    def add(self, name, wrong, classifiers=None, **fields):
        classifiers = classifiers or {}
        swept = ClassifierSummary(cv_accuracy=70.0, cv_spread=1.5, settings={"depth": 3})
        defaults = {
            "id": name,
            "description": "A made-up experiment",
            "kind": "classical",
            "families": FAMILIES.get(name, ALL),
            "features": ["kept"],
            "pruning": name in ("exp4", "exp5"),
            "pruned": ["dropped"] if name in ("exp4", "exp5") else [],
            "augmented": name == "exp5",
            "grouped_folds": False,
            "voting": "soft",
            "members": list(classifiers)[:3],
            "cv_accuracy": 71.0 if classifiers else float("nan"),
            "classifiers": dict.fromkeys(classifiers, swept),
            "signature": {"encoder": "made-up"},
        }
        models = {**classifiers, VOTE: wrong}
        test, cv = (
            pd.concat([self.table(split, *model) for model in models.items()], ignore_index=True)
            for split in ("test", "train")
        )
        cv = cv.assign(fold=0) if classifiers else pd.DataFrame()
        self.run.results[name] = Result(Summary(**defaults | fields), test, cv)
        return self

    def explain(self, family, features):
        tables = []
        for rank, feature in enumerate(features):
            value = self.generator.normal(size=self.n)
            shap = value * (feature != "dropped") / (1 + rank)
            columns = {"feature": feature, "value": value, "shap": shap, "magnitude": abs(shap)}
            tables.append(pd.DataFrame(columns))
        self.run.shap[family] = pd.concat(tables, ignore_index=True)
        return self


@pytest.fixture(scope="session")
def maker():
    return Maker
