"""Users' own ideas, through the real pipeline."""

import json
import shutil
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from projects import Project, differing, read_csv
from scipy.stats import binomtest

from paraphrase import Detector
from paraphrase.errors import UserError

CODE = ["my_features.py", "my_models.py"]


def table(project, name):
    return pd.read_csv(project.folder / f"reports/tables/{name}.csv")


def metrics(project):
    return json.loads((project.folder / "reports/metrics.json").read_text())


def summary(project, name):
    return json.loads((project.folder / f"data/results/{name}/summaries.json").read_text())[0]


def test_the_manuals_example_gives_its_row_and_p_value(tmp_path, documented):
    project = Project(tmp_path)
    (project.folder / "my_features.py").write_text(documented["python"][0])
    (project.folder / "params.yaml").write_text("corpus: {name: sample}\n" + documented["yaml"][0])
    project.repro()
    [row] = table(project, "paired_base").to_dict("records")
    ours, base = (
        np.array([r["label"] == r["predicted"] for r in project.predictions(name)])
        for name in ("with_digits", "base")
    )
    won, lost = (ours & ~base).sum(), (base & ~ours).sum()
    p = binomtest(won, won + lost).pvalue if won + lost else 1
    assert row["Accuracy difference"] == pytest.approx(100 * (won - lost) / 50)
    assert row["Accuracy Holm p"] == pytest.approx(p)
    sentence = f"with_digits against base (accuracy {2 * (won - lost):+.2f}, p = {p:.3f})"
    assert sentence in project.log
    assert "with_digits against base (accuracy" in documented["text"][0]
    assert "data/mistakes.html" in project.log.rpartition("Report:")[0][-80:]
    assert (
        r"\label{tab:paired_base}" in project.reports()["reports/tables/paired_base.tex"].decode()
    )
    options = "--model", "with_digits", "--code", "my_features.py", "--explain"
    shown = project.run("paraphrase", "predict", "We won 3 to 1.", "We won 4 to 2.", *options)
    assert "digits_unshared: 4 (typical" in shown


def test_each_kind_of_feature_is_ranked_and_left_out_like_a_built_in_one(ideas):
    mine = summary(ideas, "mine")
    assert {"value", "digits_unshared", "llm_score"} <= {*mine["features"], *mine["pruned"]}
    assert {"llm_score", "unshared_words"} <= {*mine["features"]}
    assert "digits_shared" not in mine["features"]
    assert table(ideas, "shap_llm_1")["Feature"].tolist() == ["llm_score"]
    assert set(table(ideas, "shap_digits_1")["Feature"]) == {"digits_shared", "digits_unshared"}
    assert {"my_features.py", "my_models.py", "columns"} <= metrics(ideas)["mine"][
        "signature"
    ].keys()


def test_the_table_holds_what_the_code_and_the_files_say(ideas):
    rows = pd.read_parquet(ideas.folder / "data/experiments/mine/select/0.parquet")
    train = pd.read_csv(ideas.folder / "train.csv")
    a, b = train["sentence1"].str, train["sentence2"].str
    gap = (a.split().str.len() - b.split().str.len()) ** 2 + (a.len() + b.len()) / 200
    assert rows["value"][:150].tolist() == pytest.approx(gap.tolist())
    known = rows[rows["split"] != "test"]
    assert len(known) == 450
    assert known["llm_score"].tolist() == pytest.approx(
        train["llm_score"][known["source"]].tolist()
    )


def test_dotted_classifiers_are_searched_and_ranked_by_the_metric(ideas):
    rows = table(ideas, "classifiers_base")[:-1]
    assert rows["CV MCC"].is_monotonic_decreasing
    assert rows["Voter"].tolist() == ["yes", "yes", "no"]
    chosen = rows.set_index("Classifier")["Chosen"]["sklearn.ensemble.ExtraTreesClassifier"]
    assert chosen in ("max_depth=2", "max_depth=4")
    assert table(ideas, "vary_base")["Training pairs"].tolist() == [150, 75, 113]
    assert "reports/figures/curve_base.png" in ideas.reports()


def test_validation_pairs_leave_training_and_are_counted(ideas):
    assert "110 training, 40 validation and 50 test pairs" in ideas.first_log
    training = table(ideas, "left_out_2").set_index("Pairs").loc["Training"]
    assert training.tolist() == [150, 40, 110, "40 also validation pairs"]
    assert {"Validation accuracy", "Validation F1"} <= set(table(ideas, "headline_2"))
    assert metrics(ideas)["validated"]["cv_method"] == "validation"


def test_a_rival_is_joined_by_id_and_tested(ideas):
    test = pd.read_csv(ideas.folder / "test.csv")
    right = (test["llm_score"] >= 0.5) == test["label"]
    assert metrics(ideas)["llm"]["accuracy"] == pytest.approx(100 * right.mean())
    for run in (1, 2):  # The second has a validation file, and the same test pairs.
        assert "llm" in table(ideas, f"paired_reference_{run}")["First"].tolist()
    assert len(ideas.predictions("llm")) == 50
    again, mine = (pd.DataFrame(ideas.predictions(name)) for name in ("again", "mine"))
    pd.testing.assert_frame_equal(again, mine)


def test_a_detector_answers_as_its_report_does(ideas, monkeypatch, cli):
    monkeypatch.chdir(ideas.folder)
    test = pd.read_csv("test.csv")
    for name, code in (("base", []), ("mine", CODE), ("validated", CODE[0])):
        detector, rows = Detector.load(name, code=code), pd.DataFrame(ideas.predictions(name))
        chances = rows["probability"].astype(float)
        assert detector.predict_proba(test)[:, 1] == pytest.approx(chances.to_numpy(), abs=1e-6)
        assert detector.predict(test).tolist() == rows["predicted"].astype(int).tolist()
        assert detector.threshold == metrics(ideas)[name]["threshold"]
        assert (chances >= detector.threshold).tolist() == (rows["predicted"] == "1").tolist()
    options = ["--model", "mine", "--code", CODE[0], "--code", CODE[1]]
    found = read_csv(cli("predict", "--input", "test.csv", *options))
    assert [r["predicted"] for r in found] == [r["predicted"] for r in ideas.predictions("mine")]
    assert "needs its llm_score" in cli("predict", "One dog.", "A dog.", *options, fails=True)
    effects = Detector.load("mine", code=CODE).explain("One dog.", "A dog.", llm_score=0.9)
    assert {c.feature: c.value for c in effects}["llm_score"] == 0.9
    assert read_csv(cli("features", "test.csv", "--family", "digits"))[0].keys() == {
        *("id", "digits_shared", "digits_unshared")
    }


def test_a_detector_holds_no_code_and_opens_only_with_the_same(ideas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = shutil.copy(ideas.detector("mine"), "mine.zip")
    with zipfile.ZipFile(path) as archive:
        assert not any(b"def " in archive.read(name) for name in archive.namelist())
    for name in (*CODE, "helpers.py", "words.txt"):
        shutil.copy(ideas.folder / name, name)
    with pytest.raises(UserError, match=r"needs the code in my_features.py and my_models.py"):
        Detector.load(path)
    with pytest.raises(UserError, match=r"needs the code in my_models.py,.*--code my_models.py"):
        Detector.load(path, code=CODE[:1])
    windows = (tmp_path / CODE[0]).read_bytes().replace(b"\n", b"\r\n")
    (tmp_path / "renamed.py").write_bytes(windows)
    assert Detector.load(path, code=["renamed.py", CODE[1]]).columns == ["llm_score"]
    (tmp_path / "words.txt").write_text("others")
    with pytest.raises(UserError, match=r"the data in words.txt, which is missing or has changed"):
        Detector.load(path, code=CODE)
    (tmp_path / "helpers.py").write_text("size = len\n")
    with pytest.raises(UserError, match=r"my_features.py, or a module .* has changed"):
        Detector.load(path, code=CODE)


@pytest.mark.parametrize("trick", ["its own text", "a path", "a type"])
def test_a_forged_detector_runs_nothing(ideas, tmp_path, monkeypatch, trick):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    text = "open('ran', 'w').close()\nclass Memory: pass\n"
    (tmp_path / "my_features.py").write_text(text)
    source = ideas.detector("base" if trick == "a type" else "validated")
    with zipfile.ZipFile(source) as old, zipfile.ZipFile("forged.zip", "w") as new:
        manifest = json.loads(old.read("manifest.json"))
        for name in set(old.namelist()) - {"manifest.json"}:
            data = old.read(name)
            if trick == "a type":
                import skops.io

                forged = type("Memory", (), {"__module__": "my_features"})()
                data = skops.io.dumps(forged)
            new.writestr(name, data)
        if trick == "its own text":
            code = manifest["families"]["memory"]["found"]["code"]
            code["sources"] = {code["module"]: ["my_features.py", text]}
        elif trick == "a path":
            manifest["families"] = {"memory": {"file": "my_features.py", "class": "Memory"}}
        new.writestr("manifest.json", json.dumps(manifest))
    sys.modules.pop("my_features", None)
    message = {"a type": "--trust my_features.Memory", "a path": "is damaged"}.get(trick, "--code")
    with pytest.raises(UserError, match=message):
        Detector.load("forged.zip")
    assert not (tmp_path / "ran").exists()


def test_an_edit_changes_the_plans_of_what_uses_the_file(ideas):
    before = ideas.plan()
    edits = {
        "helpers.py": {"other_features", "mine/sweep", "validated/sweep", "transfer"},
        "my_models.py": {"mine/sweep", "transfer"},
    }
    for file, stages in edits.items():
        with ideas.restoring(file):
            with (ideas.folder / file).open("a") as text:
                text.write("EDITED = 1\n")
            changed = differing(before, ideas.plan())
        assert stages <= changed
        assert not {s for s in changed if s.startswith("base/") or s in ("read", "preprocess")}
    assert ideas.plan() == before


def test_a_fault_names_the_file_the_line_and_the_pair_even_under_dask(ideas):
    pair = pd.read_csv(ideas.folder / "test.csv").iloc[7]
    with ideas.restoring("helpers.py", "params.yaml"):
        with ideas.params() as params:
            params["runtime"] = {"backend": "dask", "workers": 1}
        text = f"def size(text):\n    if text == {pair['sentence2']!r}: raise Bad\n    return 1\n"
        text += "class Bad(Exception): pass\n"
        (ideas.folder / "helpers.py").write_text(text)
        log = ideas.run("dvc", "repro", "other_features", fails=True)
    assert "helpers.py, line 2: Bad" in log
    assert f"the pair {pair['id']}:\n  {pair['sentence1']}\n  {pair['sentence2']}" in log


def test_flipped_test_labels_change_no_choice_and_no_prediction_even_under_dask(ideas):
    def choices():
        found = {name: summary(ideas, name) for name in ("base", "mine", "validated")}
        keys = "threshold", "members", "classifiers", "features", "cv_score"
        return {
            name: [[s[key] for key in keys], [{**r, "label": 0} for r in ideas.predictions(name)]]
            for name, s in found.items()
        }

    before, scores = choices(), metrics(ideas)
    flipped = Project(ideas.folder.parent.with_name("flipped"), like=ideas)
    test = pd.read_csv(flipped.folder / "test.csv", dtype=str)
    test["label"] = test["label"].map({"0": "1", "1": "0"})
    test.to_csv(flipped.folder / "test.csv", index=False)
    with flipped.params() as params:
        params["runtime"] = {"backend": "dask", "workers": 1, "memo": False}
    flipped.repro("other_features")
    with flipped.params() as params:
        params["runtime"] = {"workers": 1}
    flipped.repro()
    ideas = flipped
    assert choices() == before
    assert all(metrics(ideas)[n]["accuracy"] == 100 - scores[n]["accuracy"] for n in before)
