import json

import pytest
from projects import CASES

from paraphrase.corpus.read import read_pairs
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError


@pytest.fixture
def read(write):
    def read(labels, column="label", **options):
        text = f"text1\ttext2\t{column}\n" + "".join(f"a\tb\t{one}\n" for one in labels.split("|"))
        file = read_pairs(write(text), ReadSettings(**options))
        return "|".join(file.pairs.get("label", [])), file.left_out

    return read


@pytest.mark.parametrize("skip", [False, True])
def test_graded_scores_are_named_and_never_skipped(skip):
    with pytest.raises(UserError, match=r"graded scores, from 0 to 5.*--thresholds") as error:
        read_pairs(CASES / "graded.csv", ReadSettings(skip_bad_rows=skip))
    assert "--skip-bad-rows" not in str(error.value)


@pytest.mark.parametrize(
    ("labels", "options", "expected", "left_out"),
    [
        ("0|2.99|3|3,5|5.0", {"thresholds": [3]}, "0|0|1|1|1", {}),
        ("80%|20%", {"thresholds": [50]}, "1|0", {}),
        ("1.1|1.10", {"classes": ["1.1", "1.10"]}, "1.1|1.10", {}),
        ("0|2|3.9|4", {"thresholds": [4, 2]}, "0|1|1|2", {}),
        ("-2|-1|1", {"thresholds": [0.5]}, "0|0|1", {}),
        ("1|2.5|3|3|4", {"thresholds": [3], "leave_out": ["2.5..3"]}, "0|1", {"2.5": 1, "3": 2}),
        ("P|sp|NP", {"merge": {"P": ["SP"]}}, "P|P|NP", {}),
        ("0|1|2|3|4", {"merge": {0: ["0..2"], 1: [4]}, "leave_out": 3}, "0|0|0|1", {"3": 1}),
        ("1|0", {"merge": {0: 1, 1: 0}}, "0|1", {}),
        ("1|-1", {"merge": {0: -1}}, "1|0", {}),
        ("(3, 2)|(0,5)", {"merge": {"yes": ["(3,2)"], "no": ["(0, 5)"]}}, "1|0", {}),
        ("T|F|N", {"leave_out": ["N"]}, "1|0", {"N": 1}),
        ("1||0|-", {"leave_out": ["", "-"]}, "1|0", {"": 1, "-": 1}),
        ("-1|-1.0", {"thresholds": [3], "leave_out": [-1]}, "", {}),
    ],
)
def test_rules(read, labels, options, expected, left_out):
    assert read(labels, **options) == (expected, left_out)


def test_a_column_of_scores_is_the_label_only_with_thresholds(read):
    assert (read("1.5|4", "score")[0], read("1.5|4", "score", thresholds=3)[0]) == ("", "0|1")


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ("1|4|-1", {"thresholds": [3]}, "line 4: the label '-1' means that the label is missing"),
        ("1|4|high", {"thresholds": [3]}, "line 4: the label 'high' is unknown"),
        ("1|2", {"merge": {0: ["0..2"]}, "leave_out": [2]}, "'2' falls under more than one rule"),
        ("1|2|3|4|5", {"merge": {"yes": [4, 5], "no": [2, 3]}}, "no rule names the label '1'"),
        ("1|4|-99|-1", {"thresholds": [3]}, "line 4: the label '-99' means"),
        ("1\t4|4\t1", {"thresholds": [3], "column": "label\tscore"}, "either 'label' or 'score'"),
        ("a|b", {"leave_out": ["a", "b"]}, "every pair is left out"),
    ],
)
def test_refusals(read, labels, options, message):
    with pytest.raises(UserError, match=message):
        read(labels, **options)


@pytest.mark.parametrize("marker", ["NA", "-", "n/a", "#N/A", "NaN", "None", "null", "?", "—"])
def test_a_mark_for_no_label_is_no_class_unless_listed(read, marker):
    labels = "|".join(["same", "other", marker] * 12)
    with pytest.raises(UserError, match=r"line 4: .* the label is missing.*--leave-out"):
        read(labels)
    assert read(labels, classes=["same", "other", marker])[0] == labels


@pytest.mark.parametrize("classes", ["none|partial|full", "None|Full", "+|-"])
def test_such_a_mark_is_a_class_among_its_like(read, classes):
    labels = "|".join([classes] * 12)
    assert read(labels)[0] == labels


def test_missing_labels_are_counted():
    file = read_pairs(CASES / "missing-marker.csv", ReadSettings(skip_bad_rows=True))
    assert (set(file.pairs["label"]), file.skipped) == ({"paraphrase", "different"}, 4)


def test_rules_on_the_command_line(cli, write):
    path = write("a b\tc d\t(3, 2)\ne f\tg h\t(2, 3)\ni j\tk l\t0\nm n\to p\t5\n")
    rules = "--merge", "1=(3, 2),5", "--merge", "0=0..2", "--leave-out", "(2, 3),3"
    places = "--no-header", "--sentence1", 1, "--sentence2", 2, "--label", 3
    summary = json.loads(cli("inspect", path, "--json", *places, *rules))
    assert (summary["labels"], summary["left_out"]) == ({"0": 1, "1": 2}, {"(2, 3)": 1})
    assert "CLASS=label" in cli("inspect", path, "--merge", "5", fails=True)
