import os
import sys

import pytest
from projects import SAMPLES, Project
from tiny_models import tiny_cross_encoder

from paraphrase.cli.main import run
from paraphrase.runtime import ONE_THREAD, Workers

os.environ.update(ONE_THREAD)  # Two tests run at once, on as few as two cores.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a pipeline go to one process, so that it is run once."""
    for item in items:
        if {"english", "hindi"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("samples"))
        elif shared := {"own", "ideas"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(shared.pop()))


@pytest.fixture(autouse=True)
def own_environment(tmp_path_factory):
    environment = dict(os.environ)
    os.environ["PARAPHRASE_MEMO"] = str(tmp_path_factory.getbasetemp())
    yield
    os.environ.clear()
    os.environ.update(environment)


@pytest.fixture
def workers():
    return Workers()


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
def wide_model(tmp_path_factory):
    """Wide enough for int8, with three layers."""
    folder = tmp_path_factory.mktemp("wide")
    return str(tiny_cross_encoder(folder, 64, num_hidden_layers=3, initializer_range=0.1))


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
        members = {"whole": None, "top": {"top_layers": 1, "seeds": [1], "average": 0.5}}
        params["experiments"]["exp8"] = {"finetune": recipe | {"members": members}}
        for name in ("exp2", "exp3", "exp4_unpruned", "mt", "tfkld"):  # exp6 has their families.
            del params["experiments"][name]
        params["transfer"] = {"again": "data/detectors/exp1.zip"}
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
    project.repro(PARAPHRASE_DATA="")
    synonyms.unlink()
    return project


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """A user's own files and an ablation, with no pretrained model, so that a run is quick."""
    project = Project(tmp_path_factory.mktemp("own"))
    awkward = "null\tN/A\t007\t1\n=1+1\t<b>x</b>\t50% & up_\t0\n"  # In both files.
    for split in ("train", "test"):
        text = (SAMPLES / f"english-{split}.tsv").read_text("utf-8")
        (project.folder / f"{split}.tsv").write_text(text + awkward, "utf-8")
    (project.folder / "stop.txt").write_text("the\na\n")
    (project.folder / "params.yaml").write_text("""
corpus: {train: train.tsv, test: test.tsv}
preprocess:
  english: {tokenize: false, remove_stop_words: true, stop_words_file: stop.txt}
augment:
  operations: [random_swap, random_deletion]
sweep: {folds: 3, classifiers: [logistic_regression, knn, svm]}
experiments:
  base:
    families: [lexical, overlap, tfkld]
    prune: true
    augment: true
  plain:
    extends: base
    augment: false
    prune: false
    vary:
      features.lexical.orders: [[1], [1, 2]]
report: {resamples: 200}
runtime: {workers: 1}
""")
    project.repro()
    project.first_log = project.log
    return project
