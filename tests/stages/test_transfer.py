import json

import pytest
from projects import SAMPLES, Project, read_csv

from paraphrase import Detector
from paraphrase.corpus.read import read_pairs

LEXICAL = {"families": ["lexical"], "classifiers": ["logistic_regression"]}


@pytest.fixture(scope="module")
def crossed(tmp_path_factory):
    """The sample, and a second corpus with its two files changed over."""
    project = Project(tmp_path_factory.mktemp("crossed"))
    turned = {
        "train": str(SAMPLES / "english-test.tsv"),
        "test": str(SAMPLES / "english-train.tsv"),
    }
    with project.params() as params:
        params["preprocess"] = {"english": {"tokenize": False}}
        params["report"]["resamples"] = 200
        params["experiments"] = {"here": dict(LEXICAL), "there": LEXICAL | {"corpus": dict(turned)}}
        params["transfer"] = {
            "away": {"file": "data/detectors/here.zip", "corpus": turned},
            "general": "general",
        }
    project.repro()
    return project


def test_a_rival_is_scored_on_the_corpus_that_it_names(crossed):
    for rival, model, file in [
        ("away", crossed.detector("here"), "english-train.tsv"),
        ("general", "general", "english-test.tsv"),
    ]:
        expected = Detector.load(model).predict(read_pairs(SAMPLES / file).pairs)
        assert [row["predicted"] for row in crossed.predictions(rival)] == list(map(str, expected))


def test_the_table_of_transfers_has_the_scores_of_its_entries(crossed):
    reports = crossed.reports()
    metrics = json.loads(reports["reports/metrics.json"])
    rows = {
        row["Detector"]: row for row in read_csv(reports["reports/tables/transfer.csv"].decode())
    }
    other = "english-test.tsv and english-train.tsv"
    cells = {("here", "sample"): "here", ("here", other): "away", ("general", "sample"): "general"}
    for (row, column), entry in cells.items():
        expected = metrics[entry]["balanced_accuracy"]
        assert float(rows[row][column]) == pytest.approx(expected, abs=0.01)
    assert not rows["general"][other]
