"""What is found."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Place(NamedTuple):
    """A sentence among the sources."""

    source: int
    sentence: int


class Match(NamedTuple):
    """Words of one suspect sentence, and where they come from."""

    sentence: int
    words: list[int]
    places: list[Place]
    """One, or the several that together entail the sentence, the nearest first."""

    kind: Literal["verbatim", "reworded"]
    probability: float = 1.0
    similarity: float = 1.0
    origins: Sequence[int] = ()
    """The source's words that are copied."""
