"""Of 400 pairs, the odd ones are paraphrases. k more mistakes and none fewer give p = 2/2^k."""

import numpy as np
import pytest

from paraphrase.reporting.charts import curve_figure

BASE = range(80)
STEM = {"preprocess": {"english": {"stem": True}}}


def varying(maker, vary, *variants):
    made = maker().add("exp1", BASE)
    return made.add(
        "study", BASE, keys={"extends": "exp1", "vary": vary}, variants=variants
    ).results


def test_an_entry_is_tested_against_what_it_extends(maker, write):
    made = maker().add("exp1", BASE).add("exp2", range(10))
    made.add("stem", range(88), keys={"extends": "exp1", **STEM})
    made.add("hard", range(4), keys={"extends": "exp2", "voting": "hard"})
    report = write(made.results)
    table = report.table("paired_base")
    assert table.iloc[:, :4].to_numpy().tolist() == [
        ["stem", "exp1", "preprocess.english.stem: true", -2],
        ["hard", "exp2", "voting: hard", 1.5],
    ]
    assert table["Accuracy Holm p"].tolist() == pytest.approx([2 * 2 / 2**8, 2 / 2**6])
    assert report.readme.index("paired_base") < report.readme.index("More scores")


def test_pairing_follows_the_test_pairs_across_corpora_and_seeds(maker, write):
    made, more, other = maker().add("exp1", BASE), maker(text="fed"), maker(n=100)
    more.entries = other.entries = made.entries
    more.add("more", range(81), keys={"extends": "exp1", "seed": 7})
    other.add("other", [], keys={"extends": "exp1"})
    report = write(made.results + more.results + other.results)
    (row,) = report.table("paired_base").to_dict("records")
    # On unpaired resamples the interval would be several points wide.
    assert (row["Experiment"], row["Accuracy difference high"]) == ("more", 0)
    assert -1 <= row["Accuracy difference low"] < row["Accuracy difference"] == -0.25
    assert "other is not tested against exp1" in report.readme


def test_a_row_per_variant(maker, write):
    vary = {"voting": ["soft", "hard"], "features.lexical.orders": [[1, 2]]}
    worse = {"wrong": range(88), "cv": range(76), "members": {"svm": [], "knn": []}}
    report = write(varying(maker, vary, worse, range(74)))
    table, choice = report.table("vary_study"), report.table("choice_study")
    columns = ["voting", "features.lexical.orders", "CV accuracy", "Accuracy"]
    assert table.iloc[:, :4].to_dict("split", index=False) == {
        "columns": columns,
        "data": [["soft", "[1, 2]", 81, 78], ["hard", "[1, 2]", 81.5, 81.5]],
    }
    assert table["Accuracy difference"].tolist() == [-2, 1.5]
    assert table["Accuracy difference high"][0] < 0 < table["Accuracy difference low"][1]
    assert table["Holm p"].tolist() == pytest.approx([2 * 2 / 2**8, 2 / 2**6])
    assert choice["CV difference"].tolist() == [1, 1.5]
    assert choice["CV Holm p"].tolist() == pytest.approx([2 / 2**4, 2 * 2 / 2**6])
    assert choice["Recall difference"].tolist() == [-2, 1.5]
    assert choice["Recall Holm p"].tolist() == pytest.approx([2 * 2 / 2**4, 2 / 2**3])
    assert choice["Voters"][0] == "SVM, kNN"
    assert "tables/vary_study.tex" in report.files and "figures/curve_study.png" not in report.files
    assert "vary_study.csv" in report.closing


def test_an_entry_that_only_holds_variants_is_in_no_other_table(maker, write):
    made = maker().add("exp1", BASE)
    for name, keys in (("holder", {}), ("changed", STEM)):
        made.add(name, BASE, keys={"extends": "exp1", "vary": {"voters": 1}, **keys}, variants=[[]])
    report = write(made.results)
    assert list(report.metrics) == ["exp1", "holder", "changed"]
    assert report.table("headline")["Experiment"].tolist()[:-1] == ["exp1", "changed"]
    tables = {path: text for path, text in report.files.items() if path.endswith(".csv")}
    assert {path for path, text in tables.items() if b"holder" in text + path.encode()} == {
        "predictions/holder.csv",
        *(f"tables/{name}.csv" for name in ("vary_holder", "choice_holder", "signature")),
    }


def test_variants_of_different_keys_share_one_column(maker, write):
    vary = [{"voting": "hard", "description": "=Hard"}, {"settings.svm.C": 0.001}]
    table = write(varying(maker, vary, [], [])).table("vary_study")
    assert list(table)[:2] == ["Variant", "CV accuracy"]
    assert table["Variant"].tolist() == ["'=Hard", "settings.svm.C: 0.001"]


def test_seeds_get_their_mean_and_spread_for_each_other_value(maker, write):
    vary = {"voters": [1, 2], "seed": [1, 2, 3]}
    report = write(varying(maker, vary, *map(range, (40, 44, 48, 80, 88, 120))))
    rows = report.table("vary_study")[["voters", "seed", "CV accuracy", "Accuracy"]][6:]
    sd = pytest.approx(np.std([80, 78, 70], ddof=1), abs=1e-4)
    assert rows.to_numpy().tolist() == [
        *([1, "mean", 89, 89], [1, "SD", 1, 1], [2, "mean", 76, 76], [2, "SD", sd, sd])
    ]
    [curves] = (call.args[0] for call in write.drawings if call.func is curve_figure)
    assert list(curves) == ["voters"]
    assert [(m.x, m.cv, m.test.value) for m in curves["voters"]] == [(1, 89, 89), (2, 76, 76)]


def test_a_curve_has_a_line_for_each_other_value(maker, write):
    vary = {"settings.svm.C": [10, 0.001], "symmetric": [False, True]}
    report = write(varying(maker, vary, *map(range, (4, 8, 12, 16))))
    assert report.table("vary_study")["settings.svm.C"].tolist() == [10, 10, 0.001, 0.001]
    (call,) = (call for call in write.drawings if call.func is curve_figure)
    assert [(m.line, m.x, m.test.value) for m in call.args[0]["settings.svm.C"]] == [
        *(("symmetric: false", 0.001, 97), ("symmetric: false", 10, 99)),
        *(("symmetric: true", 0.001, 96), ("symmetric: true", 10, 98)),
    ]


def test_a_variant_is_paired_only_on_the_same_pairs(maker, write, tmp_path):
    vary = {"corpus.file": [str(tmp_path / name) for name in ("more.csv", "other.csv")]}
    more = {"on": maker(text="fed"), "wrong": range(88)}
    other = {"on": maker(classes="abc", positive="a", n=30), "wrong": range(3)}
    report = write(varying(maker, vary, more, other))
    table = report.table("vary_study").fillna(-99)
    assert table[["corpus.file", "Accuracy", "Accuracy difference"]].to_numpy().tolist() == [
        *(["more.csv", 78, -2], ["other.csv", 90, -99])
    ]
    assert table["Holm p"][0] == pytest.approx(2 / 2**8)
    assert report.table("choice_study")["CV difference"].isna().all()
    assert "has no paired test" in report.readme and str(tmp_path) not in report.readme


def test_leaky_scores_are_flagged_wherever_they_show(maker, write):
    members, leak = {"knn": range(100)}, {"cv": [0], "wrong": BASE, "members": {"knn": range(100)}}
    made = maker().add("bad", BASE, members, {"augment": {"leaky": True}}, cv=[0])
    keys = {"augment": True, "vary": {"augment.leaky": [False, True]}}
    report = write(made.add("sound", BASE, members, keys, [BASE, leak]).results)
    for text in (report.readme, report.files["index.html"].decode(), report.closing):
        assert text.count("99.75") == text.count("99.75 LEAKY") > 0
        assert "wrong on purpose" in text and "80.00 LEAKY" not in text
    assert b"99.75 LEAKY" in report.files["tables/headline.tex"]
    assert report.table("vary_sound")["CV accuracy warning"].fillna("").tolist() == ["", "LEAKY"]
    assert report.table("choice_sound")["CV difference"].isna().tolist() == [False, True]
    assert report.table("leak_sound").to_numpy().tolist() == [
        ["augment.leaky: true", "kNN", 70, "LEAKY", 75, "depth: 3"]
    ]
    assert report.metrics["bad"]["cv_method"] == "leaky cross-validation"
