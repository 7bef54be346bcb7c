import numpy as np
import pytest

from paraphrase.corpus.info import LeftOut


def test_a_useless_model_gains_nothing_where_paraphrases_are_the_minority(maker, write):
    made = maker()
    made.labels = (np.arange(400) % 5 == 0).astype(int)
    made.corpus.train_counts = {"0": 260, "1": 140}
    report = write(made.add("never", np.flatnonzero(made.labels)).results)
    table = report.table("headline").set_index("Experiment")
    for name in ("never", "Majority class"):
        assert table.loc[name, ["Accuracy", "Balanced accuracy", "MCC"]].tolist() == [80, 50, 0]
    assert table.loc["Majority class", "System"] == "always “0”"
    assert report.table("paired_baseline")["Accuracy difference"].tolist() == [0]
    assert "F1 difference" not in report.table("paired_baseline")
    assert "Balanced accuracy" in report.closing
    assert "every time an F1 of 33.33" in report.readme


@pytest.mark.parametrize(("counts", "majority"), [((5, 6, 7), "c"), ((6, 6, 6), "b")])
def test_the_majority_is_the_training_sets_and_even_classes_need_no_more(
    maker, write, counts, majority
):
    made = maker(classes="abc", positive="b", n=300)
    made.corpus.train_counts = dict(zip("abc", counts, strict=True))
    table = write(made.add("exp1", range(9)).results).table("headline")
    assert table["System"].iloc[-1] == f"always “{majority}”"
    assert "MCC" not in table


def test_pairs_that_are_left_out_are_counted_under_the_headline(maker, write):
    made = maker()
    made.corpus.read, made.corpus.seen_in_training = {"Training": 410, "Test": 400}, 2
    made.corpus.left_out = [
        LeftOut(file="Training", reason=reason, pairs=pairs)
        for reason, pairs in {"labelled “3”": 7, "also test pairs": 3}.items()
    ]
    report = write(made.add("exp1", range(9)).results)
    assert report.table("left_out").fillna("").to_numpy().tolist() == [
        ["Training", 410, 10, 400, "7 labelled “3”; 3 also test pairs"],
        ["Test", 400, 0, 400, ""],
    ]
    assert (
        "in the training file too: 2. They are left out"
        in report.readme.partition("More scores")[0]
    )


def test_so_are_those_of_a_variant_with_another_corpus(maker, write):
    other = maker(text="heard")
    other.corpus.read = {"All": 805}
    other.corpus.left_out = [LeftOut(file="All", reason="bad rows", pairs=5)]
    keys = {"vary": {"corpus.name": ["sample"]}}
    made = maker().add("exp1", [], keys=keys, variants=[{"wrong": [], "on": other}])
    [row] = write(made.results).table("left_out").to_numpy().tolist()
    assert row == ["All", 805, 5, 800, "5 bad rows", "exp1 with corpus.name: sample"]


def test_pairs_without_words_are_counted(maker, write):
    made = maker()
    made.pairs.loc[[0, 400, 401], "sentence2"] = "?!"
    assert "that has no words: 2." in write(made.add("exp1", []).results).readme


def test_two_hundred_classes_get_scores_but_no_matrix(maker, write):
    report = write(maker(classes=list(map(str, range(200)))).add("exp1", range(4)).results)
    assert report.table("headline")["Accuracy"].tolist() == [99, 0.5]
    assert "figures/confusion.png" not in report.files
