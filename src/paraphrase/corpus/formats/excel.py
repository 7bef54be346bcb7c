"""Excel and OpenDocument workbooks."""

from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from paraphrase.corpus.columns import positions
from paraphrase.corpus.formats.grid import find_header, from_grid, is_dpil_sheet
from paraphrase.corpus.formats.stream import open_seekable
from paraphrase.corpus.formats.table import HEAD, Row, Table, as_text, filled
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError, nearest


def read(path: Path, settings: ReadSettings) -> Table:
    sheets = {name: rows for name, rows in _sheets(path, settings.sheet).items() if rows}
    if not sheets:
        raise UserError("it holds no pairs.")
    names = [name for name, rows in sheets.items() if _holds_pairs(rows, settings)] or list(sheets)
    if len(names) > 1:
        raise UserError(
            f"several sheets could hold the pairs: {', '.join(names)}. "
            f"Choose one with {option('sheet')}."
        )
    return from_grid(f"Excel, sheet {names[0]}", sheets[names[0]], settings)


def _sheets(path: Path, wanted: str | None) -> dict[str, list[Row]]:
    try:
        # From the content, since a workbook's suffix often names the other Excel format.
        with open_seekable(path) as file, CalamineWorkbook.from_filelike(file) as book:
            names = book.sheet_names
            if wanted:
                names = [name for name in names if name.casefold() == wanted.casefold()]
                if not names:
                    raise UserError(f"no sheet is '{wanted}'. {nearest(wanted, book.sheet_names)}")
            return {name: _rows(book, name) for name in names}
    except CalamineError as error:
        raise UserError(
            f"it is damaged, locked with a password, or not a workbook. Save it again. ({error})"
        ) from None


def _rows(book: CalamineWorkbook, name: str) -> list[Row]:
    grid = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    return list(
        filled(
            Row(f"sheet {name}, row {number}", [as_text(value) for value in values])
            for number, values in enumerate(grid, 1)
        )
    )


def _holds_pairs(rows: list[Row], settings: ReadSettings) -> bool:
    head = rows[:HEAD]
    if wanted := positions(settings):
        return len(head[0].cells) > max(wanted)
    return is_dpil_sheet(head) or (settings.header and find_header(head, settings) is not None)
