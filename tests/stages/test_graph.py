"""Whole pipelines: what they write, what each edit reruns, and what they leave alone."""

import csv
import json
import shutil
from copy import copy

import pytest
from projects import SAMPLES, differing, read_csv, read_yaml
from sklearn.metrics import accuracy_score, f1_score


def test_reports_hold_the_test_pairs_scores_and_no_text(english):
    with (SAMPLES / "english-test.tsv").open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    metrics = json.loads((english.folder / "reports/metrics.json").read_text())
    [exp4] = json.loads((english.folder / "data/results/exp4/summaries.json").read_text())
    assert metrics["exp1"]["n_features"] == 22
    assert metrics["exp5"]["n_features"] == metrics["exp4"]["n_features"] < 39
    assert metrics["exp4"]["n_features"] + len(exp4["pruned"]) == 39
    assert metrics["exp8"]["members"] == ["whole_seed_1", "whole_seed_2", "top_seed_1"]
    assert "distiluse" in metrics["exp4"]["signature"]["encoder"]
    for name, scores in metrics.items():
        rows = english.predictions(name)
        assert [(r["id"], r["label"]) for r in rows] == [(p["id"], p["label"]) for p in pairs]
        labels, predicted = ([int(row[key]) for row in rows] for key in ("label", "predicted"))
        assert predicted == [int(float(row["probability"]) > 0.5) for row in rows]
        assert scores["accuracy"] == pytest.approx(100 * accuracy_score(labels, predicted))
        assert scores["f1"] == pytest.approx(100 * f1_score(labels, predicted), abs=1e-3)
    for content in english.reports().values():
        assert str(english.folder).encode() not in content
        assert not any(pair["sentence1"].encode() in content for pair in pairs)
    assert b"not results" in english.reports()["reports/README.md"]


def test_a_transferred_detector_answers_as_its_experiment_did(english):
    assert english.predictions("again") == english.predictions("exp1")


def test_hindi_has_three_classes_throughout(hindi):
    for name in ("task2", "task2_plus"):
        rows = hindi.predictions(name)
        assert {row["predicted"] for row in rows} == {"P", "NP", "SP"}
        assert sum(row["predicted"] == row["label"] for row in rows) > len(rows) / 2


def test_each_score_is_printed_as_it_finishes_and_the_run_ends_with_the_report(own):
    accuracy = json.loads(own.reports()["reports/metrics.json"])["base"]["accuracy"]
    before, _, after = own.first_log.partition("stages sweep plain")
    assert f"base: test accuracy {accuracy:.2f}" in before
    assert "plain with features.lexical.orders: [1, 2]: test accuracy" in after
    ending = after.partition("stages report")[2]
    assert f"{accuracy:.2f}" in ending
    assert "reports/" in ending
    assert len(read_csv(own.reports()["reports/tables/vary_plain.csv"].decode())) >= 2


def test_each_stage_gives_its_outputs_from_its_declared_inputs_alone(own, tmp_path):
    """Beside those it has what can only refuse: the demands, and the corpus."""
    stages = read_yaml(own.folder / "dvc.lock")["stages"]
    corpus = next((own.folder / "data/corpus").glob("*/")).relative_to(own.folder)
    refusing = ["data/plan/vet.json", corpus / "pairs.parquet", corpus / "info.json"]
    named = ["train.tsv", "test.tsv", "stop.txt", "data/plan/runtime.json"]
    for name, stage in stages.items():
        if name == "plan" or name.endswith("@plain"):
            continue
        given = own.files(*(dep["path"] for dep in stage["deps"]), *named, *refusing)
        expected = own.files(*(out["path"] for out in stage["outs"]))
        alone = copy(own)
        alone.folder = tmp_path / name
        for path in given.keys() - expected.keys():
            (alone.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (alone.folder / path).write_bytes(given[path])
        alone.run(*stage["cmd"].split())
        assert not differing(alone.files(*(out["path"] for out in stage["outs"])), expected), name


def test_a_rename_reruns_little_leaves_nothing_stale_and_spares_the_users_files(
    own, cli, monkeypatch
):
    before = own.reports()
    mine = ["tables/notes.md", "figures/notes.md", "predictions/mine/a.csv", "notes.md"]
    mine = [*(f"reports/{path}" for path in mine), "data/raw/a.csv", "data/detectors/notes.md"]
    for path in mine:
        (own.folder / path).parent.mkdir(exist_ok=True)
        (own.folder / path).write_text("mine")
    with own.restoring("params.yaml"):
        with own.params() as params:
            params["experiments"]["renamed"] = params["experiments"].pop("plain")
            params["experiments"]["base"]["voters"] = 2
            params["runtime"]["workers"] = 2
        new = {f"{stage}@renamed" for stage in ("select", "sweep", "vote")}
        assert own.repro() == {"plan", "vote@base", "transfer", "report", *new}
        assert set(own.files(*mine).values()) == {b"mine"}
        assert len(own.files(*mine)) == len(mine)
        assert not [path for path in own.reports() if "plain" in path]
        monkeypatch.chdir(own.folder)
        assert "These are here: base, renamed." in cli(
            "predict", "a", "b", "--model=plain", fails=True
        )
    shutil.rmtree(own.folder / "reports/predictions/mine")
    for path in mine:
        (own.folder / path).unlink(missing_ok=True)
    own.repro()
    assert not differing(own.reports(), before)
    assert own.repro() == {"plan"}


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("sweep", {"fold": 3}, "unknown key 'fold'. The nearest valid choice is 'folds'"),
        ("sweep", {"folds": 70}, "Class '0' has 60 training pairs"),
        ("sweep", {"settings": {"svm": {"C": -1}}}, "sweep.settings.svm: The 'C' parameter"),
        ("corpus", {"name": "dpil-task1", "folders": []}, "nlp.amrita.edu"),
    ],
)
def test_mistakes_stop_the_run_before_slow_work(own, section, change, message):
    before = own.reports()
    with own.restoring("params.yaml"):
        with own.params() as params:
            params[section] = change
        log = own.run("dvc", "repro", fails=True, PARAPHRASE_DATA="")
    assert message in log
    assert "test accuracy" not in log
    assert own.reports() == before
