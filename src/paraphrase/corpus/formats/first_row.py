"""Whether a table's first row is a pair or a header, where its cells are no names that we know."""

from collections.abc import Sequence
from statistics import median

import regex

from paraphrase.corpus.columns import is_label_name
from paraphrase.corpus.formats.table import Row
from paraphrase.corpus.labels import as_number, is_missing, is_yes_or_no, same_label
from paraphrase.text.words import segment

_NAME_WORDS, _NAME_LENGTH = 6, 40  # The most that a column's name is taken to have.
_NAME_PART = regex.compile(
    r"(?i)(?<!\p{L})(source|target|src|tgt|orig(inal)?|rewrite|left|right|first|second|reference"
    r"|hypothesis|premise|anchor|input|output|query|title|text|sent(ence)?|paraphrase)(?!\p{L})"
)
_ORDINAL = regex.compile(r"(?i)[12一二]$|(?<!\p{L})[ab]$")


def column(rows: Sequence[Row], at: int) -> list[str]:
    """Its cells that are not empty."""
    return [cell for row in rows if (cell := _cell(row, at))]


def _cell(row: Row, at: int) -> str:
    return row.cells[at].strip() if at < len(row.cells) else ""


def word_count(text: str) -> int:
    return len(segment(text).split())


def could_be_a_name(text: str) -> bool:
    short = len(text) <= _NAME_LENGTH and word_count(text) <= _NAME_WORDS
    return short and not regex.search(r"\p{Sentence_Terminal}$", text)


def are_names(texts: Sequence[str]) -> bool:
    """As `source` and `target` are, or `x1` and `x2`."""
    stems = {_ORDINAL.sub("", text) for text in texts}
    numbered = len(stems) == 1 < len(set(texts)) and stems.isdisjoint(texts)
    return all(map(could_be_a_name, texts)) and (numbered or all(map(_NAME_PART.search, texts)))


def longest_columns(rows: Sequence[Row]) -> list[int]:
    width = max((len(row.cells) for row in rows), default=0)
    return sorted(range(width), key=lambda at: sum(map(len, column(rows, at))))[-2:]


def _kind(cell: str, below: list[str]) -> str | None:
    """How a cell stands to a column of numbers, of yes and no, or of a few repeated values."""
    numbers = 2 * sum(as_number(value) is not None for value in below) > len(below)
    closed = numbers or (bool(below) and all(map(is_yes_or_no, below)))
    if not (closed or 0 < 2 * len(set(below)) <= len(below)):
        return None
    if is_label_name(cell):
        return "label"
    if is_missing(cell) or (numbers and as_number(cell) is not None):
        return "value"
    if any(same_label(cell, value) for value in below) or (closed and is_yes_or_no(cell)):
        return "class"  # Or its name: a column of `paraphrase` and `other` may be `paraphrase`.
    return "name" if closed else "new"


def is_pair(first: Row, rest: Sequence[Row], sentences: Sequence[int]) -> bool | None:
    """Whether a row is like those below it, or names them. None if that is unclear."""
    texts = [_cell(first, at) for at in sentences]
    below = [text for at in sentences for text in column(rest, at)]
    others = [
        at for at in range(max(len(row.cells) for row in [first, *rest])) if at not in sentences
    ]
    # pandas leaves its index without a name.
    kinds = {_kind(_cell(first, at), column(rest, at)) for at in others if at or _cell(first, at)}
    if "label" in kinds or not any(map(str.isalpha, "".join(texts))):
        return False
    if any(text in below for text in texts) and all(row.cells != first.cells for row in rest):
        return None if "name" in kinds else True
    short = all(map(could_be_a_name, texts))
    terse = short and all(word_count(t) == 1 for t in texts)
    terse = terse and median(map(word_count, below or [""])) > 2
    if "name" in kinds:
        return False if short else None
    if are_names(texts):
        return None if "value" in kinds else False
    if kinds & {"value", "class"}:
        return None if terse else True
    return False if terse else None
