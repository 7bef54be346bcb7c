import pytest

from paraphrase.corpus.labels import paraphrase_class, resolve
from paraphrase.errors import UserError


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("1|0|1.0|0.0| 1 |1,0|1.000e+00", "1|0|1|0|1|1|1"),
        ("TRUE|false|Yes|no|1|1|0", "1|0|1|0|1|1|0"),
        ("0|1|2.0", "0|1|2"),
        ("Same|same |Same|Other", "Same|Same|Same|Other"),
        ("yes|no|maybe|maybe", "yes|no|maybe|maybe"),
        ("P|N|P", "P|N|P"),
    ],
)
def test_spellings(labels, expected):
    classes, faults = resolve(labels.split("|"), None, binary=False)
    assert ([classes[label] for label in labels.split("|")], faults) == (expected.split("|"), {})


@pytest.mark.parametrize("labels", [["-1", "-1.0"], ["XX"], ["", " "], ["NA", "-", "?"]])
def test_unlabelled(labels):
    assert resolve(labels, None, binary=False) == ({}, {})


@pytest.mark.parametrize(
    ("labels", "binary", "unknown"),
    [
        (["1", "0", "NaN", "NaN"], False, "NaN"),
        (["1", "1", "0", "0", "2"], False, "2"),
        (["yes", "yes", "no", "no", "yse"], False, "yse"),
        (["1", "2", "2"], True, "2"),
        (["5.0", "3.8"], False, "3.8"),
        (["same"] * 10 + ["other"] * 10 + ["smae"], False, "smae"),
    ],
)
def test_slips_are_unknown_unless_listed(labels, binary, unknown):
    assert list(resolve(labels, None, binary=binary)[1]) == [unknown]
    assert resolve(labels, sorted(set(labels)), binary=binary)[1] == {}


def test_listed_classes_decide():
    assert resolve(["1", "-1"], ["-1", "1"], binary=False) == ({"1": "1", "-1": "-1"}, {})
    assert list(resolve(["a", "b", "c", "c"], ["A", "B"], binary=False)[1]) == ["c"]


@pytest.mark.parametrize(
    ("classes", "given", "expected"),
    [
        (["0", "1"], None, "1"),
        (["0", "1"], "False", "0"),
        (["NP", "P", "SP"], None, "P"),
        (["equivalent", "not_equivalent"], None, "equivalent"),
        (["Close", "Far"], "close", "Close"),
    ],
)
def test_paraphrase_class(classes, given, expected):
    assert paraphrase_class(classes, given) == expected


@pytest.mark.parametrize(
    ("classes", "given"), [(["a", "b"], None), (["0", "1", "2"], None), (["a", "b"], "c")]
)
def test_an_unclear_paraphrase_class_is_asked_for(classes, given):
    with pytest.raises(UserError, match=r"corpus\.positive"):
        paraphrase_class(classes, given)
