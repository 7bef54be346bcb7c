import pytest
from sklearn.metrics import precision_recall_fscore_support

from paraphrase.reporting import published
from paraphrase.reporting.document import Document
from paraphrase.reporting.dpil import add_dpil
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.msrp import add_msrp
from paraphrase.reporting.settings import ReportSettings


def tables(add, made):
    document = Document("")
    add(document, Evaluation(made.run, ReportSettings(resamples=100)))
    return {block.name: block.rows for block in document.blocks if hasattr(block, "rows")}


def test_copied_figures_agree_with_their_own_f1():
    rows = [*(e.figures for e in published.TABLE_1.values()), *published.TABLE_2.values()]
    for _, precision, recall, f1 in [*rows, *published.TABLE_3.values()]:
        if precision:
            assert f1 == pytest.approx(2 / (1 / precision + 1 / recall), abs=0.011)


def test_a_published_row_stands_only_beside_the_papers_experiment(maker):
    made = maker("msrp").add("exp1", range(100)).add("exp4", range(10), families=["lexical"])
    made.add("exp5", range(90), augmented=False).add("mt", range(80), families=["mt"])
    found = tables(add_msrp, made.add("tfkld", range(60), families=["tfkld", "mt"], kind="frozen"))
    ours, paper = found["paper_table1"]
    assert (ours["Experiment"], ours["Accuracy"].value, paper["Accuracy"]) == ("exp1", 75, 76.23)
    assert "paper_table2" not in found
    assert [row["Source"] for row in found["single_families"]] == ["ours", "Madnani et al. 2012"]
    leaders = [(row["System"], row["Kind"]) for row in found["leaderboard"][:4]]
    assert leaders[:2] == [("exp4", "classical"), ("DeBERTa (GLUE)", "fine-tuned")]
    assert leaders[3] == ("tfkld", "frozen")


def test_the_hindi_table_comes_from_cross_validation(maker):
    made = maker("dpil-task2", ["NP", "P", "SP"], "P")
    made.add("task2", range(40), {"random_forest": range(40)}, families=["overlap"])
    cv = made.table("train", "random_forest", [*range(0, 200, 3), 1])
    made.run.results["task2"].cv = cv = cv.drop(range(2, 300, 3))
    rows = {row["Class"]: row for row in tables(add_dpil, made)["paper_table5"][:4]}
    ours = {
        name: [row[f"{s}, ours"] for s in ("Precision", "Recall", "F1")]
        for name, row in rows.items()
    }
    by_class = precision_recall_fscore_support(cv["label"], cv["predicted"])[:3]
    average = precision_recall_fscore_support(cv["label"], cv["predicted"], average="weighted")[:3]
    assert ours["P"] == pytest.approx([score[1] for score in by_class])
    assert ours["Avg/Total"] == pytest.approx(average)
    assert rows["NP"]["F1, paper"] == 0.91
