"""Rows of cells as a table: which row is the header, if any, and what the columns are without."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from statistics import median, mode

from paraphrase.corpus.columns import ONE_COLUMN, is_header, positions
from paraphrase.corpus.formats import first_row
from paraphrase.corpus.formats.table import DPIL_CLASSES, HEAD, Row, Table, filled
from paraphrase.corpus.labels import is_yes_or_no
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError
from paraphrase.progress import note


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
    for at, row in enumerate(head):
        if _only_names(row, ReadSettings()) or (at == 0 and _plainly_a_header(row, head[1:])):
            head[at] = row._replace(fault="the row looks like a header, not a pair.")
    return Table(f"{format}, no header", _names(head, settings), chain(head, rows))


def _filled_cells(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _numbers_the_columns(row: Row) -> bool:
    """As pandas does for a table without names."""
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    counts = ([str(start + at) for at in range(len(cells))] for start in (0, 1))
    return len(cells) > 1 and cells in counts


def _only_names(row: Row, settings: ReadSettings) -> bool:
    """A pair may have ids such as Q1 and Q2, but then it has sentences too."""
    known = find_header([row], settings) is not None
    return known and all(first_row.could_be_a_name(cell.strip()) for cell in row.cells)


def _plainly_a_header(row: Row, rest: Sequence[Row]) -> bool:
    sentences = first_row.longest_columns(rest)
    texts = [cell.strip() for at, cell in enumerate(row.cells) if at in sentences]
    words = [first_row.word_count(text) for at in sentences for text in first_row.column(rest, at)]
    single = all(len(text.split()) == 1 for text in texts) and median(words or [0]) > 2
    return _numbers_the_columns(row) or (single and first_row.are_names(texts))


def _width(head: Sequence[Row], least: int = 0) -> int:
    """The commonest, since any one row may be a bad one."""
    widths = [len(row.cells) for row in head]
    return Counter([width for width in widths if width >= least] or widths).most_common(1)[0][0]


def _header(head: Sequence[Row], settings: ReadSettings) -> int | None:
    """The header's place, or None if the table starts with a pair."""
    named, sentences = find_header(head, settings), positions(settings)
    usual, width = mode(map(_filled_cells, head)), _width(head)
    at = next(
        at
        for at, row in enumerate(head)
        if _filled_cells(row) >= (max(2, usual - 1) if len(row.cells) >= width else usual)
        or at in (named, len(head) - 1)
    )
    first, rest = head[at], head[at + 1 :]
    by_name = not sentences and (settings.sentence1 or settings.sentence2)
    if at == named and (by_name or _only_names(first, settings)):
        return at
    verdict = first_row.is_pair(first, rest, sentences or first_row.longest_columns(rest))
    if verdict and not by_name:
        return None
    if named is not None and not verdict:
        return named
    if verdict and named is not None:
        raise UserError(f"{first.place} looks like a pair, but the header is below it. Move it.")
    if not sentences or max(sentences) >= max(len(row.cells) for row in head):
        return at  # For the message about its names.
    if verdict is None:
        raise UserError(
            f"{first.place} looks like a pair, but could be a header. If it is a pair, use "
            f"{option('header')}. If it is a header, give the columns by its names."
        )
    shown = " and ".join(repr(cell) for n, cell in enumerate(first.cells) if n in sentences)
    note(f"Taking {first.place}, with {shown}, for the header.")
    return at


def _role(cells: list[str]) -> str:
    """What a column without a name holds: `sentence`, `label`, `id`, or nothing."""
    if not cells:
        return ""
    words, repeats = median(map(first_row.word_count, cells)), 2 * len(set(cells)) <= len(cells)
    if all(map(is_yes_or_no, cells)) or not any(map(str.isalpha, "".join(cells))):
        return "label"
    if all(cell.isascii() and " " not in cell and any(map(str.isdigit, cell)) for cell in cells):
        return "label" if repeats else "id"
    return "label" if repeats and words <= 2 and median(map(len, cells)) < 20 else "sentence"


def _names(head: Sequence[Row], settings: ReadSettings) -> list[str]:
    """Columns go by position, unless they are plainly two sentences and perhaps a label."""
    if settings.sentence1 and settings.sentence2:
        last = max(positions(settings, ("sentence1", "sentence2", "label", "id")), default=0)
        return [str(at + 1) for at in range(_width(head, last + 1))]
    pairs = [row for row in head if not row.fault] or head
    width = _width(pairs)
    if settings.ragged and any(len(row.cells) == 3 for row in pairs):
        width = 3
    columns = [first_row.column(pairs, at) for at in range(width)]
    while len(columns) > 1 and not columns[-1]:
        columns.pop()
    roles = list(map(_role, columns))
    words = [sum(map(first_row.word_count, cells)) for cells in columns]
    if len(roles) == 3 and is_dpil_sheet(head):
        return ["sentence1", "sentence2", "label"]
    match roles:
        case ["sentence", "sentence"]:
            return ["sentence1", "sentence2"]
        case ["sentence", "sentence", third] if third == "label" or 2 * words[2] <= min(words[:2]):
            return ["sentence1", "sentence2", "label"]
        # A single 1 could be the first of the ids.
        case ["label", "sentence", "sentence"] if len(pairs) > 2:
            if all(map(is_yes_or_no, columns[0])):
                return ["label", "sentence1", "sentence2"]
        case [_]:
            raise UserError(ONE_COLUMN)
    raise UserError(
        f"it has {len(roles)} columns, and no header. Give positions from 1 with "
        f"{option('sentence1')}, --sentence2 and, if they are there, --label and --id."
    )
