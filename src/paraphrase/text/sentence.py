"""What is known about one sentence by the time features are computed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Parse(NamedTuple):
    """A dependency parse, one entry per token. `heads` holds token positions."""

    words: list[str]
    tags: list[str]  # Universal part-of-speech tags
    heads: list[int]
    relations: list[str]


@dataclass(slots=True)
class Sentence:
    surface: str
    """The text with its case and punctuation, in one Unicode form."""

    text: str
    """The preprocessed tokens, joined by spaces. It is empty if preprocessing left nothing."""

    senses: list[list[int]] | None = None
    """Each token's synset ids, where preprocessing looks up synonyms."""

    segmented: str | None = None
    """`surface` with spaces between its words, if it is in a script that has none."""

    parse: Parse | None = None
    """The parse of `text`, for families that need it."""

    embedding: Any = None
    """A unit-length float32 vector, for families that need it."""

    @property
    def words(self) -> list[str]:
        return self.text.split()


Pair = tuple[Sentence, Sentence]
TextPairs = Sequence[tuple[str, str]]
