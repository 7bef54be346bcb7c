import os
import sys
from contextlib import ExitStack

import pytest
from projects import Project
from tiny_models import tiny_cross_encoder

from paraphrase.cli.main import run
from paraphrase.runtime import RuntimeSettings, Workers


@pytest.fixture(autouse=True)
def own_environment():
    environment = dict(os.environ)
    yield
    os.environ.clear()
    os.environ.update(environment)


@pytest.fixture
def workers():
    return Workers(RuntimeSettings(workers=1), ExitStack())


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs `paraphrase` in this process. Gives its output, or its message if it is to fail."""

    def call(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["paraphrase", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            run()
        assert bool(stop.value.code) == fails, stop.value.code
        call.output = capsys.readouterr()
        return stop.value.code if fails else call.output.out

    return call


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return str(tiny_cross_encoder(tmp_path_factory.mktemp("tiny") / "cross-encoder"))


@pytest.fixture(scope="session")
def english(tmp_path_factory, tiny_model):
    """The default pipeline on the sample, with the neural experiments on a tiny model."""
    project = Project(tmp_path_factory.mktemp("english"))
    with project.params() as params:
        params["sweep"]["folds"] = 3
        params["runtime"]["workers"] = 1
        params["report"]["resamples"] = 200
        params["features"]["entailment"] = {"model": tiny_model}
        params["experiments"]["exp7"] = {
            "families": ["lexical", "entailment"],
            "symmetric": True,
            "classifiers": ["logistic_regression", "svm"],
            "voting": "stacking",
        }
        recipe = {"model": tiny_model, "seeds": [1, 2], "precision": "float32", "rate": 0.001}
        params["experiments"]["exp8"] = {"finetune": recipe}
    project.repro()
    return project


@pytest.fixture(scope="session")
def hindi(tmp_path_factory):
    """Three classes in Devanagari. The synonym list is gone by the time that tests run."""
    project = Project(tmp_path_factory.mktemp("hindi"))
    synonyms = project.folder / "data/raw/all.hindi"
    synonyms.parent.mkdir(parents=True)
    synonyms.write_text("1\tकिताब,पुस्तक\t-\tnoun\n2\tखून,रक्त\t-\tnoun\n", encoding="utf-8")
    forest = {"random_forest": {"n_estimators": 20, "max_depth": [2, 5]}}
    with project.params() as params:
        del params["augment"]
        params["corpus"]["name"] = "sample-hindi"
        params["preprocess"] = {"language": "hi"}
        params["encoder"] = {"input": "surface"}
        params["features"] = {name: {} for name in ("overlap", "lexical", "mismatch")}
        params["features"]["semantic"] = {"measures": ["embedding"]}
        classifiers = ["random_forest", "svm", "naive_bayes", "xgboost"]
        params["sweep"] = {"folds": 3, "classifiers": classifiers, "settings": forest}
        params["runtime"]["workers"] = 1
        params["report"]["resamples"] = 200
        params["experiments"] = {
            "task2": {"families": ["overlap"], "voters": ["random_forest"]},
            "task2_plus": {
                "families": list(params["features"]),
                "prune": True,
                "group_folds": True,
            },
        }
    project.run("paraphrase", "sync")
    project.repro(PARAPHRASE_DATA="")
    synonyms.unlink()
    return project
