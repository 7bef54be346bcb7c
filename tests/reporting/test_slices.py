import pandas as pd
import pytest

from paraphrase.reporting.slices import slices, unseen


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Otters swim.", "otters SWIM", ["70% or more", "0 to 1", "none"]),
        ("दिन", "दान", ["under 30%", "0 to 1", "none"]),
        ("a b c", "a b d", ["50 to 70%", "0 to 1", "none"]),
        ("It cost 1,500.", "1500", ["under 30%", "2 to 3", "the same"]),
        ("१२", "12", ["under 30%", "0 to 1", "the same"]),
        ("1.5", "15", ["under 30%", "0 to 1", "mismatched"]),
        ("?!", "a b c d e f 7", ["under 30%", "7 or more", "mismatched"]),
    ],
)
def test_each_pair_is_in_one_slice_of_each_kind(first, second, expected):
    held = slices(pd.DataFrame({"sentence1": [first], "sentence2": [second]}))
    assert [name.split(": ")[1] for name, pairs in held.items() if pairs[0]] == expected


def test_a_sentence_is_shared_whichever_side_it_is_on():
    rows = [("train", "a", "b"), ("test", "b ", "c"), ("test", "c", "a"), ("test", "c", "d")]
    pairs = pd.DataFrame(rows, columns=["split", "sentence1", "sentence2"])
    assert unseen(pairs).tolist() == [False, False, True]
