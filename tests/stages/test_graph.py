"""The default pipeline on the sample: what it writes, and what each kind of change reruns."""

import ast
import csv
import json
from pathlib import Path

import pytest
from projects import SAMPLES
from ruamel.yaml import YAML
from sklearn.metrics import accuracy_score, f1_score

PAPER = {"exp1": 22, "exp2": 14, "exp3": 3, "exp4_unpruned": 39}


def test_reports_hold_the_test_pairs_scores_and_no_text(english):
    with (SAMPLES / "english-test.tsv").open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    metrics = json.loads((english.folder / "reports/metrics.json").read_text())
    assert {name: metrics[name]["n_features"] for name in PAPER} == PAPER
    assert metrics["exp5"]["n_features"] == metrics["exp4"]["n_features"] < 39
    assert metrics["exp8"]["members"] == ["seed_1", "seed_2"]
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


def test_each_sentence_is_parsed_and_encoded_once(english):
    import sqlite3

    for step in ("parse", "embedding"):
        stores = (
            english.folder / f"data/sentences/{p}/{step}.db" for p in ("original", "augmented")
        )
        first, second = (
            {*sqlite3.connect(s).execute("SELECT sentence FROM found")} for s in stores
        )
        assert len(first) == 400
        assert 250 < len(second) <= 300
        assert not first & second


def has_code(file):
    if file.suffix != ".py":
        return True
    tree = ast.parse(file.read_text())
    return len(tree.body) > bool(ast.get_docstring(tree))


def test_stages_declare_every_source_file_and_parameter_that_they_read(english):
    lock = YAML(typ="safe").load(english.folder / "dvc.lock")["stages"]
    stages = {stage["cmd"]: stage for stage in lock.values()}
    runs = [json.loads(line) for line in (english.folder / "spy.log").read_text().splitlines()]
    assert {run["cmd"] for run in runs} >= stages.keys()
    for run in runs:
        if run["cmd"] not in stages or run["cmd"].endswith(".check"):  # `check` always runs.
            continue
        stage = stages[run["cmd"]]
        read = {
            f for f in map(Path, run["files"]) if f.is_relative_to(english.source) and has_code(f)
        }
        assert len(read) > 3
        assert read <= {english.folder / dep["path"] for dep in stage["deps"]}, run["cmd"]
        declared = set(stage.get("params", {}).get("params.yaml", {}))
        # A step that no experiment needs does not read its section.
        leaves = {k for k in run["keys"] if not any(o.startswith(f"{k}.") for o in run["keys"])}
        assert leaves - {"runtime"} == declared or (not leaves and len(declared) == 1), run["cmd"]


def test_a_second_run_only_checks_and_runtime_invalidates_nothing(english):
    with english.restoring("params.yaml"):
        with english.params() as params:
            params["runtime"] = {"backend": "dask", "workers": 2}
        assert english.repro() == {"check"}


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("reporting/charts.py", {"report"}),
        ("features/fuzzy.py", {"lexical", "lexical_augmented"}),
        ("models/sentence_transformer.py", {"embed", "embed_augmented"}),
        ("cli/predict.py", set()),
    ],
)
def test_changed_code_reruns_the_stages_that_import_it(english, file, stale):
    with english.restoring(english.source / file):
        with (english.source / file).open("a") as code:
            code.write("# changed\n")
        assert english.stale() == {"check", *stale}


def test_a_lexical_setting_neither_parses_nor_embeds(english):
    with english.restoring("params.yaml"):
        with english.params() as params:
            params["features"]["lexical"]["orders"] = [1]
        assert english.stale() == {"check", "lexical", "lexical_augmented"}


def test_a_classifier_change_and_a_new_experiment_recompute_nothing_else(english):
    before = english.reports()
    with english.restoring("params.yaml"):
        with english.params() as params:
            params["experiments"]["exp3"]["settings"] = {"svm": {"C": [0.5, 3]}}
            params["experiments"]["exp1"]["voters"] = 2
            params["experiments"]["new"] = {
                "families": ["mt", "syntactic"],
                "leave_out": ["dep_f"],
                "voting": "hard",
            }
        own = {f"{stage}@{e}" for stage in ("select", "sweep", "vote") for e in ("exp3", "new")}
        assert english.repro() == {"check", "vet", "select@exp1", "vote@exp1", "report", *own}
        metrics = json.loads(english.reports()["reports/metrics.json"])
        assert (metrics["new"]["n_features"], len(metrics["exp1"]["members"])) == (10, 2)
    english.repro()
    assert english.reports() == before  # The removed experiment's files linger, unread.


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("sweep", {"fold": 3}, "unknown key 'fold'. The nearest valid choice is 'folds'"),
        ("sweep", {"folds": 70}, "Class '0' has 60 training pairs"),
        ("sweep", {"settings": {"svm": {"C": -1}}}, "sweep.settings.svm: The 'C' parameter"),
        ("corpus", {"name": "dpil-task1", "folders": []}, "nlp.amrita.edu"),
    ],
)
def test_mistakes_stop_the_run_before_slow_work(english, section, change, message):
    before = english.reports()
    with english.restoring("params.yaml"):
        with english.params() as params:
            params[section] |= change
        done = english.run("dvc", "repro", fails=True, PARAPHRASE_DATA="")
    assert message in done.stderr
    assert "stages.select" not in done.stdout
    assert english.reports() == before
    english.repro()


def test_hindi_has_three_classes_throughout(hindi):
    for name in ("task2", "task2_plus"):
        rows = hindi.predictions(name)
        assert {row["predicted"] for row in rows} == {"P", "NP", "SP"}
        assert sum(row["predicted"] == row["label"] for row in rows) > len(rows) / 2
