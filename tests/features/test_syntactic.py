import pytest

from paraphrase.features.syntactic import Syntactic
from paraphrase.text.sentence import Parse, Sentence


def parsed(text, heads, relations):
    words = text.split()
    return Sentence(text, text, parse=Parse(words, ["X"] * len(words), heads, relations.split()))


DOGS = parsed("dogs chase cats", [1, 1, 1], "nsubj ROOT dobj")


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (DOGS, [1, 1, 1]),
        (parsed("cats chase dogs", [1, 1, 1], "nsubj ROOT dobj"), [1 / 3] * 3),
        (
            parsed("big big dogs chase mice", [2, 2, 3, 3, 3], "amod amod nsubj ROOT dobj"),
            [2 / 3, 2 / 4, 4 / 7],
        ),
        (parsed("", [], ""), [0, 0, 0]),
    ],
)
def test_worked_by_hand(other, expected):
    columns = Syntactic().score([(DOGS, other)], {}, ascii_only=True)
    assert [columns[f"dep_{n}"][0] for n in ("precision", "recall", "f")] == pytest.approx(expected)
