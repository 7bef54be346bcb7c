import pickle
import re
import subprocess
import sys

import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from paraphrase import __version__
from paraphrase.errors import UserError
from paraphrase.memo import Memo
from paraphrase.runtime import RuntimeSettings, Workers

SETTINGS = {"resamples": 200, "notes": ["A note of my own."], "mistakes": 3}
AGAIN = """
import pickle, sys
from pathlib import Path
from paraphrase.memo import Memo
from paraphrase.reporting.build import write_report
from paraphrase.reporting.settings import ReportSettings
from paraphrase.runtime import Workers

results, settings, memo = pickle.load(sys.stdin.buffer)
workers = Workers(memo=Memo(memo, 10**9))
mistakes = Path("data/mistakes.html")
write_report(results, ReportSettings(**settings), Path("again"), mistakes, workers)
print(sorted({"matplotlib", "scipy", "sklearn"} & set(sys.modules)))
"""


def remembering(folder):
    return Workers(memo=Memo(folder, 10**9))


@pytest.fixture(scope="module")
def made(maker):
    made = maker("sample", ["$\\bad$", "50% & up_", "=1+1"], "=1+1", n=120)
    made.pairs.loc[120:, "sentence2"] = "<b>Zebras</b>"
    keys = {"vary": {"folds": [3, 5]}, "description": "<b>x</b>"}
    made.add("exp4", range(30), {"svm": range(33), "knn": range(5, 40)}, keys, [[1], [1, 2]])
    made.explain("lexical", ["kept", "dropped"])
    made.add("tuned", range(6), {"seed_1": range(6), "seed_2": range(18)}, {"finetune": {}})
    signature = {"encoder": "another", "settings": "abc"}
    made.add("elsewhere", range(60), signature=signature, trained_on="msrp", cv_accuracy=None)
    made.results[-1].cv = pd.DataFrame()
    return made


@pytest.fixture(scope="module")
def memo(tmp_path_factory):
    return tmp_path_factory.mktemp("memo")


@pytest.fixture(scope="module")
def report(made, drawn, memo, tmp_path_factory):
    return drawn(made.results, tmp_path_factory.mktemp("first"), remembering(memo), **SETTINGS)


def test_two_workers_and_no_memo_give_the_same_bytes(made, report, drawn, tmp_path):
    with Workers(RuntimeSettings(workers=2)) as workers:
        assert drawn(made.results, tmp_path, workers, **SETTINGS).files == report.files
    assert not any(b"CreationDate" in content for content in report.files.values())


def test_with_the_memo_a_new_process_needs_no_slow_library(made, report, memo, tmp_path):
    given = pickle.dumps((made.results, SETTINGS, memo))
    output = subprocess.check_output([sys.executable, "-c", AGAIN], input=given, cwd=tmp_path)
    assert output.strip() == b"[]"
    assert {name: (tmp_path / "again" / name).read_bytes() for name in report.files} == report.files


def test_the_memo_keeps_apart_what_differs(maker, write, tmp_path):
    def results(wrong=range(9), seed=1, positive="1"):
        made = maker(n=40, positive=positive).add("a", wrong, keys={"seed": seed})
        return made.explain("lexical", ["kept"]).results

    write(results(), workers=(workers := remembering(tmp_path / "memo")))
    write(results(), workers=workers, title="Another")
    assert write.drawings == []
    write(results(range(8)), workers=workers)
    redrawn = {drawing.func.__name__ for drawing in write.drawings}
    assert redrawn == {"interval_figure", "unit_curves", "confusion_figure"}
    for change, settings in [
        ({"seed": 2}, {}),
        ({"positive": "0"}, {}),
        ({}, {"resamples": 100}),
        ({}, {"alpha": 0.2}),
    ]:
        remembered = write(results(**change), workers=workers, **settings)
        assert remembered.files == write(results(**change), **settings).files


def test_metrics_can_be_recomputed_from_the_predictions(report):
    metrics = report.metrics
    assert list(metrics) == ["exp4", "tuned", "elsewhere"]
    for name, scores in metrics.items():
        rows = pd.read_csv(report.folder / "predictions" / f"{name}.csv")
        assert list(rows) == ["id", "label", "predicted", "probability"]
        assert rows["id"].tolist() == [f"test-{i}" for i in range(120)]
        truth, said = rows["label"] == "'=1+1", rows["predicted"] == "'=1+1"
        assert scores["f1"] == pytest.approx(100 * f1_score(truth, said), abs=1e-4)
        auc = roc_auc_score(truth, rows["probability"])
        assert scores["roc_auc"] == pytest.approx(auc, abs=1e-4)
        assert scores["accuracy_low"] < scores["accuracy"] < scores["accuracy_high"]
    assert (metrics["exp4"]["accuracy"], metrics["exp4"]["members"]) == (75, ["svm", "knn"])
    assert metrics["tuned"]["cv_method"] == "held-out"
    assert metrics["elsewhere"]["cv_accuracy"] is None


def test_signatures(made, report):
    for result in made.results:
        *_, last = report.metrics[result.summary.id].items()
        assert last == ("signature", result.summary.signature)
    assert __version__.encode() not in report.files["metrics.json"]
    items = dict(report.table("signature").to_numpy())
    assert list(items) == [
        *("encoder (exp4, tuned)", "encoder (elsewhere)", "settings", "package version")
    ]
    assert re.fullmatch(r"exp4: \w{12}; tuned: \w{12}; elsewhere: abc", items["settings"])


def test_seeds_come_with_their_mean_and_their_vote(report):
    table = report.table("classifiers_tuned", index_col=0)
    rows = ["Seed 1", "Seed 2", "Mean", "Soft vote"]
    assert table.loc[rows, "Accuracy"].tolist() == [95, 85, 90, 95]
    assert "Held-out accuracy" in table and "CV accuracy" not in table


def test_only_the_local_page_quotes_the_corpus(report):
    assert not any(b"Zebras" in content for content in report.files.values())
    page = report.mistakes.read_text("utf-8").rpartition("The most confident mistakes")[2]
    assert page.count("&lt;b&gt;Zebras") == 9
    confidences = re.findall(r">(0\.\d{3})<", page)[:3]
    assert len(confidences) == 3
    assert confidences == sorted(confidences, reverse=True)


def test_the_pages_are_whole(report):
    readme, page = report.readme, report.files["index.html"].decode()
    linked = set(re.findall(r"\]\(([^)]+)\)", readme))
    written = {path for path in report.files if path.startswith(("tables", "figures"))}
    assert linked == written - {"tables/roc.csv", "tables/calibration.csv"}
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert page.count("base64,iVBOR") == sum(path.endswith(".png") for path in written) == 8
    assert "<b>" not in readme + page
    assert "model-written and model-labelled" in readme[:200]
    assert "A note of my own." in readme
    assert "Pruned in at least one experiment: dropped." in readme
    assert "leaderboard" not in readme


def test_curves_are_in_long_form(report):
    roc, calibration = report.table("roc"), report.table("calibration")
    assert list(roc) == ["experiment", "fpr", "tpr"]
    ends = roc[roc["experiment"] == "exp4"].iloc[[0, -1], 1:]
    assert ends.to_numpy().tolist() == [[0, 0], [1, 1]]
    assert calibration.groupby("experiment")["pairs"].sum().tolist() == [120] * 3


def test_each_corpus_is_a_run(maker, write):
    first, last = (
        maker("dpil-task1", ["NP", "P"], "P", n=20).add("a", range(4)).add("c", []).results
    )
    (tiny,) = maker("msrp-glue", n=1).add("b", []).results
    (flipped,) = maker("dpil-task1", ["NP", "P"], "NP", n=20).add("d", []).results
    report = write([first, tiny, last, flipped])
    assert list(report.metrics) == ["a", "b", "c", "d"]
    assert (report.metrics["a"]["accuracy"], report.metrics["b"]["roc_auc"]) == (80, None)
    headlines = [report.table(f"headline_{n}")["Experiment"].tolist()[:-1] for n in (1, 2, 3)]
    assert headlines == [["a", "c"], ["b"], ["d"]]
    assert set(report.table("roc")["experiment"]) == set("abcd")
    assert "93.22" in report.readme and "tokenised variant" in report.readme
    assert "leaderboard" not in report.readme


def test_intervals_follow_the_seed_of_the_first_experiment(maker, write):
    def low(*seeds):
        made = maker()
        for name, seed in zip("ab", seeds, strict=True):
            made.add(name, range(90), keys={"seed": seed})
        return write(made.results).metrics["b"]["f1_low"]

    assert low(1, 1) == low(1, 2) != low(2, 1)


def test_each_distinct_shap_table_is_shown_once(maker, write):
    made = maker().add("exp4", []).explain("lexical", ["kept", "dropped"]).add("exp5", [])
    made.results[1].shap = {"lexical": made.results[0].shap["lexical"].copy()}
    report = write(
        made.add("own", [], keys={"prune": True}).explain("lexical", ["dropped"]).results
    )
    assert report.table("shap_lexical")["Pruned in"].fillna("").tolist() == ["", "exp4, exp5"]
    assert report.table("shap_lexical_own")["Pruned in"].tolist() == ["own"]
    assert sum(path.startswith("figures/shap") for path in report.files) == 4


def test_predictions_for_other_pairs_are_refused(maker, write):
    made = maker().add("stale", [])
    made.pairs.loc[799, "id"] = "new"
    with pytest.raises(UserError, match=r"'stale'.*dvc repro"):
        write(made.results)


def test_a_run_ends_with_the_headline_and_what_moved(maker, write):
    def run(**mistakes):
        made = maker()
        for name, wrong in mistakes.items():
            made.add(name, range(wrong), cv=range(40))
        return write(made.results)

    first = run(same=100, moves=100, goes=0)
    lines = first.closing.splitlines()
    assert lines[1].split() == [
        "Experiment",
        "Accuracy",
        "Precision",
        "Recall",
        "F1",
        "CV",
        "accuracy",
    ]
    assert re.fullmatch(r"same +75.00 \[\S+ \S+\]( +75.00){3} +90.00", lines[2])
    assert lines[-1] == f"Report: {first.folder / 'index.html'}"
    assert "new" not in first.closing.split("Report:")[0]
    assert run(same=100, moves=80, comes=0).closing.split("\n\n")[2].splitlines() == [
        "Since the last run:",
        "  moves: Accuracy 75.00 -> 80.00 (+5.00), F1 75.00 -> 80.00 (+5.00)",
        "  comes: new",
        "  goes: removed",
    ]
    assert "No score moved" in run(same=100, moves=80, comes=0).closing
    (first.folder / "metrics.json").write_text("<<<<<<< HEAD")
    assert "No earlier run" in run(same=100).closing
