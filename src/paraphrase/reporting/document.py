"""A report that is put together once and written in every format."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from paraphrase.reporting.blocks import (
    Block,
    Bullets,
    Details,
    Figure,
    Heading,
    Paragraph,
    Picture,
    Table,
    file_name,
)
from paraphrase.reporting.latex import to_latex
from paraphrase.reporting.markdown import to_markdown
from paraphrase.reporting.page import to_html

Rows = Iterable[Mapping[str, Any]]


class Document:
    """All text is plain, and is escaped for each format. A `name` is that of the files."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.blocks: list[Block] = []
        self._open = self.blocks
        self._files: dict[str, bytes] = {}

    def heading(self, text: str, level: int = 2) -> None:
        self._open.append(Heading(text, level))

    def paragraph(self, text: str, *, prominent: bool = False) -> None:
        self._open.append(Paragraph(text, prominent))

    def bullets(self, items: Iterable[str]) -> None:
        self._open.append(Bullets(list(items)))

    def table(
        self, name: str, caption: str, rows: Rows, digits: int | Mapping[str, int] = 2
    ) -> None:
        """Each row maps columns to text, numbers, None, `Estimate`s or `PValue`s.

        `digits` is the number of decimals shown, for all columns or by column. A table with no
        rows is left out.
        """
        table = Table(name, caption, [dict(row) for row in rows], digits)
        if table.rows:
            self._add("tables", name, "csv", table.csv().encode())
            self._add("tables", name, "tex", to_latex(table).encode())
            self._open.append(table)

    def data(self, name: str, rows: Rows, *, folder: str = "tables", digits: int = 4) -> None:
        """A CSV file for programs, which the pages do not show."""
        table = Table(name, "", [dict(row) for row in rows], digits)
        self._add(folder, name, "csv", table.csv().encode())

    def figure(self, name: str, caption: str, picture: Picture) -> None:
        self._add("figures", name, "png", picture.png)
        self._add("figures", name, "pdf", picture.pdf)
        self._open.append(Figure(name, caption, picture))

    @contextmanager
    def details(self, summary: str) -> Iterator[None]:
        """What is added inside is folded away under `summary`."""
        outer, details = self._open, Details(summary)
        outer.append(details)
        self._open = details.blocks
        try:
            yield
        finally:
            self._open = outer

    def signature(self, entries: Mapping[str, object]) -> None:
        self.heading("Signature")
        rows = [{"Item": key, "Value": str(value)} for key, value in entries.items()]
        self.table("signature", "What produced this report.", rows)

    def html(self) -> str:
        return to_html(self.title, self.blocks)

    def write(self, folder: Path) -> None:
        """Replace the report in `folder`. Studies' reports in its subfolders stay as they are."""
        for part in ("tables", "figures", "predictions"):
            for suffix in ("csv", "tex", "png", "pdf"):
                for stale in (folder / part).glob(f"*.{suffix}"):
                    stale.unlink()
        for part in ("tables", "figures"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        pages = {
            "README.md": to_markdown(self.title, self.blocks).encode(),
            "index.html": self.html().encode(),
        }
        for path, content in (self._files | pages).items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(content)

    def _add(self, folder: str, name: str, suffix: str, content: bytes) -> None:
        path = f"{folder}/{file_name(name, suffix)}"
        if path in self._files:
            raise ValueError(f"The report already has a file {path}.")
        self._files[path] = content
