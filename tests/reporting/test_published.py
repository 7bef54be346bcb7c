from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import precision_recall_fscore_support

from paraphrase.config import load_config, resolve
from paraphrase.paramfile import read_params
from paraphrase.reporting import published
from paraphrase.reporting.agreement import beside

RELEASED = Path(__file__).parents[1] / "released"
ROWS = published.CLAIMED | published.SINGLE_FAMILIES
ROWS |= {task.experiment: task.row for task in published.DPIL.values()}


def matches(made, config):
    """For each row, the experiments beside it."""
    experiments = config.experiments.items()
    summaries = {name: made.result(name, e.variants[0], []).summary for name, e in experiments}
    return {title: found for title, row in ROWS.items() if (found := beside(row, summaries))}


def test_copied_figures_agree_with_their_own_f1():
    rows = [*(e.figures for e in published.TABLE_1.values()), *published.TABLE_2.values()]
    for _, precision, recall, f1 in [*rows, *published.TABLE_3.values()]:
        if precision:
            assert f1 == pytest.approx(2 / (1 / precision + 1 / recall), abs=0.011)


@pytest.mark.parametrize(
    ("folder", "corpus", "expected"),
    [
        (".", "msrp", ["exp1", "exp2", "exp3", "exp4", "exp5", "exp4_unpruned", "mt", "tfkld"]),
        ("experiments/paper-models", "msrp", ["exp2", "exp4", "exp5"]),
        ("experiments/paws", "custom", []),
        ("experiments/hindi/task1", "dpil-task1", ["task1"]),
        ("experiments/hindi/task2", "dpil-task2", ["task2"]),
    ],
)
def test_the_released_experiments_match_their_rows(maker, folder, corpus, expected):
    made = maker(corpus, n=2, positive=published.POSITIVE.get(corpus, "1"))
    found = matches(made, load_config(RELEASED / folder / "params.yaml"))
    assert found == {name: [name] for name in expected}


@pytest.mark.parametrize(
    ("keys", "agrees"),
    [
        ({"seed": 1, "folds": 5}, True),
        ({"families": ["syntactic", "lexical", "semantic"]}, True),
        ({"features": {"semantic": {"measures": ["wordnet", "wmd", "embedding"]}}}, True),
        ({"parser": {"model": "en_core_web_sm"}, "encoder": {"model": "a/b"}}, True),
        ({"preprocess": {"english": {"stop_words_file": "unused.txt"}}}, True),
        ({"voters": ["svm", "knn", "random_forest"]}, True),
        ({"voters": ["svm", "knn", "majority"]}, False),
        ({"voters": 5}, False),
        ({"voting": "hard"}, False),
        ({"families": ["lexical", "semantic"]}, False),
        ({"features": {"semantic": {"measures": ["wmd"]}}}, False),
        ({"features": {"lexical": {"orders": [1, 2]}}}, False),
        ({"preprocess": {"english": {"remove_stop_words": True}}}, False),
        ({"encoder": {"input": "surface"}}, False),
        ({"leave_out": ["bleu_*"]}, False),
        ({"symmetric": True}, False),
        ({"prune": False}, False),
        ({"prune": {"depth": 4}}, False),
        ({"prune_threshold": 0.01}, False),
        ({"augment": {"leaky": True}}, False),
        ({"classifiers": ["svm", "knn", "random_forest"]}, False),
        ({"settings": {"svm": {"C": [1, 2]}}}, False),
        ({"group_folds": True}, False),
    ],
)
def test_what_may_differ_from_the_english_paper(maker, keys, agrees):
    entry = {"families": ["lexical", "semantic", "syntactic"], "prune": True, "augment": True}
    found = matches(maker("msrp", n=2), resolve({"experiments": {"mine": entry | keys}}))
    assert found == ({"exp5": ["mine"]} if agrees else {})


@pytest.mark.parametrize(
    "keys",
    [
        {"folds": 5},
        {"settings": {"random_forest": {"n_estimators": [10, 20]}}},
        {"settings": {"random_forest": {"max_features": 1}}},
        {"voters": ["svm"]},
        {"preprocess": {"hindi": {"stem": False}}},
    ],
)
def test_what_may_not_differ_from_the_hindi_paper(maker, keys):
    params = read_params(RELEASED / "experiments/hindi/task1/params.yaml")
    params["experiments"]["mine"] = {"extends": "task1", **keys}
    assert matches(maker("dpil-task1", n=2, positive="P"), resolve(params)) == {"task1": ["task1"]}


def test_rows_go_by_specification_and_not_by_id(maker, write):
    made = maker("msrp").add("words", range(100)).add("away", [0], trained_on="paws")
    made.add("exp1", range(10), keys={"preprocess": {"english": {"remove_stop_words": True}}})
    made.add("exp2", range(90), keys={"features": {"semantic": {"measures": ["wmd"]}}})
    made.add("exp3", range(90), keys={"parser": {"model": "/home/me/parser"}})
    made.add("mt", range(80), keys={"families": ["mt"]})
    report = write(made.add("tfkld", range(60), keys={"families": ["tfkld", "entailment"]}).results)
    assert report.table("paper_table1").iloc[:, :3].to_numpy().tolist() == [
        *(["words", "ours", 75], ["exp1", "paper", 76.23]),
        *(["exp3", "ours", 77.5], ["exp3", "paper", 69.62]),
    ]
    page = report.files["index.html"].decode()
    assert (
        "exp1 differs from the published one in preprocess.english.remove_stop_words: true." in page
    )
    assert "exp2 differs from the published one in features.semantic.measures: [wmd]." in page
    assert "Ours are parser.model: parser." in page
    assert "tables/paper_table2.csv" not in report.files
    assert report.table("single_families")["Source"].tolist() == ["ours", "Madnani et al. 2012"]
    leaders = report.table("leaderboard")[["System", "Kind"]].to_numpy().tolist()
    assert leaders[1:3] == [["exp1", "classical"], ["DeBERTa (GLUE)", "fine-tuned"]]
    assert leaders[4] == ["tfkld", "frozen"]


def test_table_2_is_of_whichever_experiment_is_the_papers_fourth(maker, write):
    keys = {"families": ["lexical", "semantic", "syntactic"], "prune": True}
    table = write(maker("msrp").add("all", [], {"svm": range(4)}, keys).results).table(
        "paper_table2"
    )
    assert table["Accuracy"].tolist() == [76.87, 75.65, 99, 76.46, 100, 77.1]


def test_nothing_is_published_about_the_other_class(maker, write):
    assert (
        "published results" not in write(maker("msrp", positive="0").add("exp1", []).results).readme
    )


def test_the_hindi_table_comes_from_cross_validation(maker, write):
    params = read_params(RELEASED / "experiments/hindi/task2/params.yaml")
    keys = params["experiments"]["task2"] | {"preprocess": params["preprocess"]}
    made = maker("dpil-task2", ["NP", "P", "SP"], "P")
    made.add("mine", range(40), dict.fromkeys(keys["classifiers"], range(40)), keys)
    cv = made.table("train", "random_forest", [*range(0, 200, 3), 1])
    cv, result = cv.drop(range(2, 300, 3)), made.results[0]
    result.cv = pd.concat([cv, result.cv[result.cv["model"] != "random_forest"]])
    report = write(made.results)
    assert report.table("folds_task2")[["CV accuracy", "Paper"]].to_numpy().tolist() == [[90, 85]]
    rows = report.table("paper_table5")[:4].set_index("Class").to_dict("index")
    ours = {
        k: [row[f"{s}, ours"] for s in ("Precision", "Recall", "F1")] for k, row in rows.items()
    }
    by_class = precision_recall_fscore_support(cv["label"], cv["predicted"])[:3]
    average = precision_recall_fscore_support(cv["label"], cv["predicted"], average="weighted")[:3]
    assert ours["P"] == pytest.approx([score[1] for score in by_class], abs=1e-4)
    assert ours["Avg/Total"] == pytest.approx(average, abs=1e-4)
    assert rows["NP"]["F1, paper"] == 0.91
    (bars,) = (call for call in write.drawings if call.func.__name__ == "bar_figure")
    assert bars().png.startswith(b"\x89PNG")
