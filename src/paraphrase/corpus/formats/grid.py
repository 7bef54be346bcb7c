"""Rows of cells as a table: which row is the header, if any, and what the columns are without."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from statistics import median

import regex

from paraphrase.corpus.columns import ONE_COLUMN, is_header, positions
from paraphrase.corpus.formats.table import DPIL_CLASSES, HEAD, Row, Table, filled
from paraphrase.corpus.labels import as_number, is_yes_or_no
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError
from paraphrase.progress import note

_NAME_WORDS, _NAME_LENGTH = 4, 40  # The most that a column's name is taken to have.
_SENTENCE_END = regex.compile(r"\p{Sentence_Terminal}\W*$")


def find_header(head: Sequence[Row], settings: ReadSettings) -> int | None:
    """The first row that names the sentences' columns. A title may be padded to any width."""
    named = ReadSettings() if positions(settings) else settings
    wide = (at for at, row in enumerate(head) if _filled_cells(row) > 1)
    return next((at for at in wide if is_header(head[at].cells, named)), None)


def is_dpil_sheet(head: Sequence[Row]) -> bool:
    """DPIL's labelled test pairs come as two sentences and a class, with no header."""
    return bool(head) and all(
        len(row.cells) == 3 and row.cells[2].strip() in DPIL_CLASSES for row in head
    )


def from_grid(format: str, grid: Iterable[Row], settings: ReadSettings) -> Table:
    """A table from rows of cells, which may start with titles and a header."""
    rows = filled(grid)
    head = list(islice(rows, HEAD))
    if not head:
        raise UserError("it holds no pairs.")
    at = _header(head, settings) if settings.header and not is_dpil_sheet(head) else None
    if at is not None:
        return Table(format, head[at].cells, chain(head[at + 1 :], rows), titles=at)
    if find_header(head[:1], ReadSettings()) is not None or _numbers_the_columns(head[0]):
        head[0] = head[0]._replace(fault="the row looks like a header, not a pair.")
    return Table(f"{format}, no header", _names(head, settings), chain(head, rows))


def _filled_cells(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _numbers_the_columns(row: Row) -> bool:
    """As pandas does for a table without names."""
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    counts = ([str(start + at) for at in range(len(cells))] for start in (0, 1))
    return len(cells) > 1 and cells in counts


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [row.cells[at].strip() for row in rows if at < len(row.cells) and row.cells[at].strip()]


def _width(head: Sequence[Row], least: int = 0) -> int:
    """The commonest, since any one row may be a bad one."""
    widths = [len(row.cells) for row in head]
    return Counter([width for width in widths if width >= least] or widths).most_common(1)[0][0]


def _header(head: Sequence[Row], settings: ReadSettings) -> int | None:
    """The header's place, or None if the table starts with a pair."""
    if (at := find_header(head, settings)) is not None:
        return at
    sentences = positions(settings)
    usual = min(max(2, int(median(map(_filled_cells, head))) - 1), max(map(_filled_cells, head)))
    at = next(at for at, row in enumerate(head) if _filled_cells(row) >= usual)
    first, rest = head[at], head[at + 1 :]
    if not sentences:
        if settings.sentence1 or settings.sentence2:
            return at  # For the message that it lacks those names.
        sizes = [sum(map(len, _column(rest, n))) for n in range(len(first.cells))]
        longest = sorted(range(len(sizes)), key=sizes.__getitem__)[-2:]
        return None if _is_pair(first, rest, longest) else at
    if _numbers_the_columns(first) or max(sentences) >= max(len(row.cells) for row in head):
        return at
    if (verdict := _is_pair(first, rest, sentences)) is None:
        raise UserError(
            f"{first.place} looks like a pair, but could be a header. If it is a pair, use "
            f"{option('header')}. If it is a header, give the columns by its names."
        )
    if not verdict:
        shown = " and ".join(repr(first.cells[n]) for n in sentences)
        note(f"Taking {first.place}, with {shown}, for the header.")
    return None if verdict else at


def _is_pair(first: Row, rest: Sequence[Row], sentences: Sequence[int]) -> bool | None:
    """Whether a row is like those below it, or names them. None if that is unclear."""
    texts = [first.cells[at].strip() if at < len(first.cells) else "" for at in sentences]
    others = (at for at, cell in enumerate(first.cells) if cell.strip() and at not in sentences)
    fits = {_belongs(first.cells[at].strip(), _column(rest, at)) for at in others} - {None}
    below = [text for at in sentences for text in _column(rest, at)]
    recurs = any(text in below for text in texts) and all(r.cells != first.cells for r in rest)
    if any(map(str.isalpha, "".join(texts))) and False not in fits and (fits or recurs):
        return True
    if recurs or True in fits or not all(map(_could_be_a_name, texts)):
        return None
    typical = median(map(len, below or [""]))
    return False if fits or all(2 * len(text) <= typical for text in texts) else None


def _belongs(cell: str, column: list[str]) -> bool | None:
    """Whether a cell is of a column's kind, if that holds numbers or a few repeated values."""
    if not column:
        return None
    if 2 * sum(as_number(value) is not None for value in column) > len(column):
        return as_number(cell) is not None
    if all(map(is_yes_or_no, column)):
        return is_yes_or_no(cell)
    return cell in column if 2 * len(set(column)) <= len(column) else None


def _could_be_a_name(text: str) -> bool:
    short = 0 < len(text) <= _NAME_LENGTH and len(text.split()) <= _NAME_WORDS
    return short and not _SENTENCE_END.search(text)


def _names(head: Sequence[Row], settings: ReadSettings) -> list[str]:
    """Columns go by position, unless they are plainly two sentences and perhaps a label."""
    if settings.sentence1 and settings.sentence2:
        last = max(positions(settings, ("sentence1", "sentence2", "label", "id")), default=0)
        return [str(at + 1) for at in range(_width(head, last + 1))]
    pairs = [row for row in head if not row.fault] or head
    width = min(len(row.cells) for row in pairs) if settings.ragged else _width(head)
    columns = [_column(pairs, at) for at in range(width)]
    text = [any(map(str.isalpha, "".join(column))) for column in columns]
    words = [sum(len(cell.split()) for cell in column) for column in columns]
    if text == [True, True]:
        return ["sentence1", "sentence2"]
    if width == 3 and all(text[1:]) and all(map(is_yes_or_no, columns[0])):
        if len(set(columns[0])) < len(columns[0]):  # Or it could be the first of the ids.
            return ["label", "sentence1", "sentence2"]
    elif width == 3 and all(text[:2]) and columns[2]:
        distinct = [len(set(column)) for column in columns]
        few = 2 * distinct[2] <= len(pairs) and distinct[2] <= min(distinct)
        if not text[2] or few or words[2] < min(words[:2]) or is_dpil_sheet(head):
            return ["sentence1", "sentence2", "label"]
    if width == 1:
        raise UserError(f"it has a single column. {ONE_COLUMN}")
    raise UserError(
        f"it has {width} columns, and no header. Give positions from 1 with "
        f"{option('sentence1')}, --sentence2 and, if they are there, --label and --id."
    )
