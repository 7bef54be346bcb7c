"""TSV and CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from paraphrase.corpus.columns import ONE_COLUMN, is_msrp, is_quora
from paraphrase.corpus.formats.grid import find_header, from_grid
from paraphrase.corpus.formats.stream import lines, suffix
from paraphrase.corpus.formats.table import HEAD, Row, Table
from paraphrase.corpus.limits import MAX_SENTENCE_LENGTH
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError

_DELIMITERS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
# RFC 4180 with tabs. The csv module, even when strict, allows quotes inside an unquoted field.
_FIELD = r'(?:"(?:[^"]|"")*+"|[^"\t\n]*+)'
_WELL_FORMED = re.compile(rf"{_FIELD}(?:\t{_FIELD})*\n?")


def read(path: Path, settings: ReadSettings) -> Table:
    filled = (line for line in lines(path, settings.encoding) if line.strip(" \t\n,;"))
    head = list(islice(filled, HEAD))
    delimiter, header = _layout(head, path, settings)
    if settings.quoting != "auto":
        quoted = settings.quoting == "csv"
    else:
        quoted = delimiter != "\t" or _tsv_is_quoted(path, header, settings)
    # A header written as `a, b` shows that the spaces belong to the delimiter.
    padded = bool(header) and header.count(f"{delimiter} ") == header.count(delimiter)
    text = lines(path, settings.encoding)
    rows = _quoted(text, delimiter, padded) if quoted else _literal(text, delimiter, padded)
    name = _DELIMITERS.get(delimiter, repr(delimiter))
    format = f"{name}-separated, {'CSV quoting' if quoted else 'quotes are text'}"
    return from_grid(format, rows, settings)


def _layout(head: list[str], path: Path, settings: ReadSettings) -> tuple[str, str]:
    """The delimiter, and the table's first line: the header, if there is one."""
    candidates = [settings.delimiter] if settings.delimiter else list(_DELIMITERS)
    grids = {one: [_split(line, one) for line in head] for one in candidates}
    if settings.header:
        found = {one: find_header(grid, settings) for one, grid in grids.items()}
        headers = [(at, one) for one, at in found.items() if at is not None]
        if headers:
            at, delimiter = min(headers)
            return delimiter, head[at]

    def regularity(delimiter: str) -> tuple[int, bool]:
        widths = [len(row.cells) for row in grids[delimiter] if len(row.cells) > 1]
        expected = delimiter == ("," if suffix(path) == ".csv" else "\t")
        return max(map(widths.count, widths), default=0), expected

    delimiter = max(candidates, key=regularity)
    if not settings.sentence1 and 5 * sum(delimiter not in line for line in head[5:]) > len(head):
        raise UserError(ONE_COLUMN)
    return delimiter, next((line for line in head if delimiter in line.strip()), "")


def _split(line: str, delimiter: str) -> Row:
    """One line alone, leniently: enough to recognise a header or count columns."""
    start = line[: csv.field_size_limit()]
    return Row("", next(csv.reader([start], delimiter=delimiter, skipinitialspace=True)))


def _tsv_is_quoted(path: Path, header: str, settings: ReadSettings) -> bool:
    """MSRP's quotes are text and Quora's are CSV quoting. Any other file is read through to see."""
    names = header.split("\t")
    if is_msrp(names):
        return False
    if is_quora(names):
        return True
    text = lines(path, settings.encoding)
    # Titles above the header have no say.
    first = next((line for line in text if line.strip() and header in ("", line)), "")
    return _is_well_formed(chain([first], text), first.count("\t"))


def _is_well_formed(text: Iterable[str], tabs: int) -> bool:
    """Whether this is strictly CSV quoting, and not stray quotes that happen to pair up."""
    source: list[str] = []

    def remembered() -> Iterator[str]:
        for line in text:
            source.append(line)
            yield line

    merges = needs_quoting = False
    try:
        for cells in csv.reader(remembered(), delimiter="\t", strict=True):
            record = "".join(source)
            if '"' in record:
                if not _WELL_FORMED.fullmatch(record):
                    return False
                whole_rows = all(line.count("\t") == tabs for line in source if line.strip())
                needs_quoting |= not whole_rows
                merges |= whole_rows and any("\t" in cell for cell in cells)
            source.clear()
    except csv.Error:
        return False
    return needs_quoting or not merges


def _literal(text: Iterable[str], delimiter: str, padded: bool) -> Iterator[Row]:
    for number, line in enumerate(text, 1):
        cells = line.removesuffix("\n").split(delimiter)
        yield Row(f"line {number}", [cell.lstrip(" ") for cell in cells] if padded else cells)


def _quoted(text: Iterable[str], delimiter: str, padded: bool) -> Iterator[Row]:
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=padded, strict=True)
    start = 1
    try:
        for cells in reader:
            yield Row(f"line {start}", cells)
            start = reader.line_num + 1
    except csv.Error as error:
        # Never skipped as one bad row, since nobody can tell how many rows the quote took in.
        cause = "a quote that is not closed properly"
        if "limit" in str(error):
            cause += f", or a sentence far past the limit of {MAX_SENTENCE_LENGTH:,} characters"
        raise UserError(
            f"line {start} has {cause}. Mend it, or if quotes are part of the text, set "
            f"{option('quoting')} to none."
        ) from None
