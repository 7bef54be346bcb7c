import json
import re

import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from paraphrase.errors import UserError
from paraphrase.reporting.build import write_report
from paraphrase.reporting.settings import ReportSettings

SETTINGS = ReportSettings(resamples=200, notes=["A note of my own."], mistakes=3)


def write(runs, root, extra=None):
    write_report(runs, SETTINGS, root / "reports", root / "local" / "mistakes.html", extra)
    return root / "reports"


def files(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def made(maker):
    made = maker("sample", ["$\\bad$", "50% & up_", "=1+1"], "=1+1", n=120)
    made.add("exp4", range(30), {"svm": range(33), "knn": range(5, 40)})
    made.add("tuned", range(6), {"seed_1": range(6), "seed_2": range(18)}, kind="fine-tuned")
    made.add("elsewhere", range(60), description="<b>x</b>", signature={"encoder": "another"})
    made.run.pairs.loc[120:, "sentence2"] = "<b>Zebras</b>"
    return made.explain("lexical", ["kept", "dropped"])


@pytest.fixture(scope="module")
def report(made, tmp_path_factory):
    return write([made.run], tmp_path_factory.mktemp("first"))


def test_a_rerun_elsewhere_gives_the_same_bytes(made, report, tmp_path):
    assert files(write([made.run], tmp_path)) == files(report)
    assert not any(b"CreationDate" in content for content in files(report).values())


def test_metrics_can_be_recomputed_from_the_predictions(report):
    metrics = json.loads((report / "metrics.json").read_text())
    assert list(metrics) == ["exp4", "tuned", "elsewhere"]
    for name, scores in metrics.items():
        rows = pd.read_csv(report / "predictions" / f"{name}.csv")
        assert list(rows) == ["id", "label", "predicted", "probability"]
        assert rows["id"].tolist() == [f"test-{i}" for i in range(120)]
        truth, said = rows["label"] == "'=1+1", rows["predicted"] == "'=1+1"
        assert scores["f1"] == pytest.approx(100 * f1_score(truth, said), abs=1e-4)
        assert scores["roc_auc"] == pytest.approx(
            roc_auc_score(truth, rows["probability"]), abs=1e-4
        )
        assert scores["accuracy_low"] < scores["accuracy"] < scores["accuracy_high"]
    assert (metrics["exp4"]["accuracy"], metrics["exp4"]["members"]) == (75, ["svm", "knn"])
    assert metrics["tuned"]["cv_method"] == "held-out"
    assert metrics["elsewhere"]["cv_accuracy"] is None


def test_seeds_come_with_their_mean_and_their_vote(report):
    table = pd.read_csv(report / "tables/classifiers_tuned.csv", index_col=0)
    assert table.loc[["Seed 1", "Seed 2", "Mean", "Soft vote"], "Accuracy"].tolist() == [
        95,
        85,
        90,
        95,
    ]
    assert "Held-out accuracy" in table and "CV accuracy" not in table


def test_only_the_local_page_quotes_the_corpus(report):
    assert not any(b"Zebras" in content for content in files(report).values())
    page = (report.parent / "local/mistakes.html").read_text("utf-8")
    assert page.count("&lt;b&gt;Zebras") == 9
    confidences = re.findall(r"confidence ([\d.]+)", page)[:3]
    assert confidences == sorted(confidences, reverse=True)


def test_the_pages_are_whole(report):
    readme, page = ((report / name).read_text("utf-8") for name in ("README.md", "index.html"))
    linked = set(re.findall(r"\]\(([^)]+)\)", readme))
    written = {path for path in files(report) if path.startswith(("tables", "figures"))}
    assert linked == written - {"tables/roc.csv", "tables/calibration.csv"}
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert "<b>" not in readme + page
    assert "model-written and model-labelled" in readme[:200]
    assert "A note of my own." in readme
    assert "Pruned in at least one experiment: dropped." in readme
    assert "| encoder (elsewhere) | another |" in readme
    assert "leaderboard" not in readme


def test_curves_are_in_long_form(report):
    roc, calibration = (pd.read_csv(report / "tables" / f"{n}.csv") for n in ("roc", "calibration"))
    assert list(roc) == ["experiment", "fpr", "tpr"]
    ends = roc[roc["experiment"] == "exp4"].iloc[[0, -1], 1:]
    assert ends.to_numpy().tolist() == [[0, 0], [1, 1]]
    assert calibration.groupby("experiment")["pairs"].sum().tolist() == [120] * 3


def test_two_runs_and_an_extra_section(maker, tmp_path):
    hindi = maker("dpil-task1", ["NP", "P"], "P", n=20)
    hindi.add("task1", range(4), {"random_forest": range(4)}, families=["overlap"])
    one_pair = maker("msrp-glue", n=1).add("tiny", [])
    report = write([hindi.run, one_pair.run], tmp_path, lambda d: d.heading("My study"))
    metrics = json.loads((report / "metrics.json").read_text())
    assert (metrics["task1"]["accuracy"], metrics["tiny"]["roc_auc"]) == (80, None)
    readme = (report / "README.md").read_text("utf-8")
    assert all(text in readme for text in ("## My study", "swapped", "93.22", "tokenised variant"))
    assert "leaderboard" not in readme


def test_predictions_for_other_pairs_are_refused(maker, tmp_path):
    made = maker().add("stale", [])
    made.run.pairs.loc[799, "id"] = "new"
    with pytest.raises(UserError, match=r"'stale'.*dvc repro"):
        write([made.run], tmp_path)
