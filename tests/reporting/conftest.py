"""Made-up results, whose predictions the tests choose."""

import json

import numpy as np
import pandas as pd
import pytest

from paraphrase.config import resolve
from paraphrase.corpus.info import CorpusInfo
from paraphrase.digests import short_digest
from paraphrase.reporting import document
from paraphrase.reporting.blocks import Picture
from paraphrase.reporting.build import write_report
from paraphrase.reporting.settings import ReportSettings
from paraphrase.results import VOTE, ClassifierSummary, Result, Summary, probability_column
from paraphrase.runtime import Workers

ALL = ["lexical", "semantic", "syntactic"]
PAPER = {
    "exp1": {"families": ["lexical"]},
    "exp2": {"families": ["semantic"]},
    "exp3": {"families": ["syntactic"]},
    "exp4": {"families": ALL, "prune": True},
    "exp4_unpruned": {"families": ALL},
    "exp5": {"families": ALL, "prune": True, "augment": True},
}


class Maker:
    """Pair i has class i modulo the number of classes. A model is given by its mistakes."""

    def __init__(self, name="custom", classes=("0", "1"), positive="1", n=400, text="saw"):
        self.classes, self.n = list(classes), n
        self.labels = np.arange(n) % len(classes)
        self.generator = np.random.default_rng(0)
        self.entries, self.results = {}, []
        self.corpus = CorpusInfo(
            name=name,
            title=f"Made-up {name}",
            checksum=short_digest([name, n, text]),
            test_checksum=short_digest([self.classes, n]),
            classes=self.classes,
            positive=positive,
            train_counts={name: max(1, n // len(classes)) for name in classes},
            n_test=n,
            from_msrp=False,
        )
        pairs = [
            (split, f"{split}-{i}", f"Zebras {verb} {i} otters", f"Zebras {split} " * (1 + i % 4))
            for split, verb in (("train", text), ("test", "met"))
            for i in range(n)
        ]
        self.pairs = pd.DataFrame(pairs, columns=["split", "id", "sentence1", "sentence2"])

    def table(self, split, model, wrong):
        k, predicted = len(self.classes), self.labels.copy()
        predicted[list(wrong)] = (predicted[list(wrong)] + 1) % k
        confidence = self.generator.uniform(0.51, 1, (self.n, 1))
        probabilities = np.where(np.eye(k)[predicted], confidence, (1 - confidence) / (k - 1))
        return pd.DataFrame(
            {
                "id": self.pairs["id"][self.pairs["split"] == split].to_numpy(),
                "model": model,
                "label": np.take(self.classes, self.labels),
                "predicted": np.take(self.classes, predicted),
                **dict(zip(map(probability_column, self.classes), probabilities.T, strict=True)),
            }
        )

    def result(self, name, variant, wrong, members=None, cv=None, **fields):
        """`cv` are the vote's mistakes on training pairs, by default as on the test pairs."""
        members, cv = members or {}, wrong if cv is None else cv
        swept = ClassifierSummary(
            cv_accuracy=70.0, cv_score=70.0, cv_spread=1.5, settings={"depth": 3}
        )
        defaults = {
            "id": name,
            "corpus": self.corpus,
            "features": ["kept"],
            "pruned": ["dropped"] if variant.spec.prune else [],
            "members": list(members)[:3],
            "cv_accuracy": 100 - 100 * len(cv) / self.n,
            "cv_score": 50.0,
            "classifiers": dict.fromkeys(members, swept),
            "signature": {"encoder": "made-up", "settings": short_digest(variant.spec.flat())},
        }
        test, train = (
            pd.concat([self.table(split, *m) for m in {**members, VOTE: vote}.items()])
            for split, vote in (("test", wrong), ("train", cv))
        )
        summary = Summary(**dict(variant) | defaults | fields)
        return Result(summary, test, train.assign(fold=0), self.pairs)

    def add(self, name, wrong, members=None, keys=None, variants=(), **fields):
        """`keys` are the entry's in params.yaml. `variants` has each variant's mistakes."""
        default = {} if "extends" in (keys or {}) else PAPER.get(name, PAPER["exp1"])
        self.entries[name] = ({} if "finetune" in (keys or {}) else default) | (keys or {})
        experiment = resolve({"experiments": self.entries}).experiments[name]
        first, *others = experiment.variants
        result = self.result(name, first, wrong, members, extends=experiment.extends, **fields)
        for variant, own in zip(others, variants, strict=True):
            own = dict(own) if isinstance(own, dict) else {"wrong": own}
            result.variants.append(own.pop("on", self).result(name, variant, **own))
        self.results.append(result)
        return self

    def explain(self, family, features):
        """Gives the latest experiment a table of SHAP values."""
        tables = []
        for rank, feature in enumerate(features):
            value = self.generator.normal(size=self.n)
            shap = value * (feature != "dropped") / (1 + rank)
            columns = {"feature": feature, "value": value, "shap": shap, "magnitude": abs(shap)}
            tables.append(pd.DataFrame(columns))
        self.results[-1].shap[family] = pd.concat(tables, ignore_index=True)
        return self


class Report:
    """A written report, read back as a user would."""

    def __init__(self, results, root, workers=None, **settings):
        self.folder, self.mistakes = root / "reports", root / "data" / "mistakes.html"
        settings = ReportSettings(**{"resamples": 200} | settings)
        self.closing = write_report(
            results, settings, self.folder, self.mistakes, workers or Workers()
        )
        paths = sorted(path for path in self.folder.rglob("*") if path.is_file())
        self.files = {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}
        self.readme = self.files["README.md"].decode()
        self.metrics = json.loads(self.files["metrics.json"])

    def table(self, name, **options):
        return pd.read_csv(self.folder / "tables" / f"{name}.csv", **options)


@pytest.fixture(scope="session")
def maker():
    return Maker


@pytest.fixture(scope="session")
def drawn():
    """Writes a whole report."""
    return Report


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a report with blank figures. `write.drawings` has the calls that would draw them."""

    def blank(drawings):
        call.drawings += drawings
        return [Picture(b"png", b"pdf") for _ in drawings]

    def call(results, **settings):
        call.drawings = []
        return Report(results, tmp_path, **settings)

    monkeypatch.setattr(document, "_draw", blank)
    return call
