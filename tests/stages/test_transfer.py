import json

import pytest
from projects import SAMPLES, Project, read_csv

from paraphrase import Detector
from paraphrase.corpus.read import read_pairs

LEXICAL = {"families": ["lexical"], "classifiers": ["logistic_regression"]}


@pytest.fixture(scope="module")
def crossed(tmp_path_factory):
    """The sample, and a second corpus that is the two halves of its test file."""
    project = Project(tmp_path_factory.mktemp("crossed"))
    header, *lines = (SAMPLES / "english-test.tsv").read_text().splitlines(keepends=True)
    for name, half in (("first.tsv", lines[:30]), ("second.tsv", lines[30:])):
        (project.folder / name).write_text(header + "".join(half))
    turned = {"train": "first.tsv", "test": "second.tsv"}
    with project.params() as params:
        params["preprocess"] = {"english": {"tokenize": False}}
        params["sweep"]["folds"] = 3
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
        ("away", crossed.detector("here"), crossed.folder / "second.tsv"),
        ("general", "general", SAMPLES / "english-test.tsv"),
    ]:
        expected = Detector.load(model).predict(read_pairs(file).pairs)
        assert [row["predicted"] for row in crossed.predictions(rival)] == list(map(str, expected))


def test_the_table_of_transfers_has_the_scores_of_its_entries(crossed):
    reports = crossed.reports()
    metrics = json.loads(reports["reports/metrics.json"])
    rows = {
        row["Detector"]: row for row in read_csv(reports["reports/tables/transfer.csv"].decode())
    }
    other = "first.tsv and second.tsv"
    cells = {("here", "sample"): "here", ("here", other): "away", ("general", "sample"): "general"}
    for (row, column), entry in cells.items():
        expected = metrics[entry]["balanced_accuracy"]
        assert float(rows[row][column]) == pytest.approx(expected, abs=0.01)
    assert not rows["general"][other]


def test_a_mistyped_detector_and_one_that_has_seen_the_test_pairs_are_refused(crossed):
    for file, message in [
        ("hre", "there is no detector file"),
        ("there", "the detector was trained on 30 of these 50 test pairs"),
    ]:
        with crossed.restoring("params.yaml"):
            with crossed.params() as params:
                params["transfer"] = {"bad": f"data/detectors/{file}.zip"}
            assert f"transfer.bad: {message}" in crossed.run("dvc", "repro", fails=True)
