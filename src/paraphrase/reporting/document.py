"""A report that is put together once and written in every format."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from paraphrase.reporting.blocks import (
    Block,
    Bullets,
    Details,
    Figure,
    Heading,
    Leaky,
    Paragraph,
    Picture,
    Table,
    file_name,
)
from paraphrase.reporting.latex import to_latex
from paraphrase.reporting.markdown import to_markdown
from paraphrase.reporting.page import to_html
from paraphrase.runtime import Workers

Rows = Iterable[Mapping[str, Any]]
_DRAWING = ["paraphrase.reporting.charts", "paraphrase.reporting.plots", "fontTools", "kiwisolver"]
_BATCH = 3  # Figures. So many take about as long to draw as a worker takes to start.


def _draw(drawings: list[Callable[[], Picture]]) -> list[Picture]:
    return [draw() for draw in drawings]


class Document:
    """All text is plain, and is escaped for each format. A `name` is that of the files."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.blocks: list[Block] = []
        self._open = self.blocks
        self._files: dict[str, bytes] = {}
        self._data: dict[str, Table] = {}
        self._figures: list[tuple[Figure, Callable[[], Picture]]] = []

    def heading(self, text: str, level: int = 2) -> None:
        self._open.append(Heading(text, level))

    def paragraph(self, text: str, *, prominent: bool = False) -> None:
        self._open.append(Paragraph(text, prominent))

    def bullets(self, items: Iterable[str]) -> None:
        self._open.append(Bullets(list(items)))

    def table(
        self, name: str, caption: str, rows: Rows, digits: int | Mapping[str, int] = 2, **look: Any
    ) -> None:
        """Each row maps columns to text, numbers, None, `Estimate`s or `PValue`s.

        `digits` is the number of decimals shown, for all columns or by column. A table with no
        rows is left out. `look` has the other fields of a `Table`.
        """
        table = Table(name, caption, [dict(row) for row in rows], digits, **look)
        if table.leaky:
            self.paragraph(Leaky.WARNING, prominent=True)
        if table.rows:
            self._add("tables", name, "csv", table.csv().encode())
            self._add("tables", name, "tex", to_latex(table).encode())
            self._open.append(table)

    def listing(self, caption: str, rows: Rows, digits: int = 2) -> None:
        """A table that has no files of its own."""
        if listed := [dict(row) for row in rows]:
            self._open.append(Table("", caption, listed, digits))

    def data(self, name: str, rows: Rows, *, folder: str = "tables", digits: int = 4) -> None:
        """More rows of a CSV file for programs, which the pages do not show."""
        path = f"{folder}/{file_name(name, 'csv')}"
        self._data.setdefault(path, Table(name, "", [], digits)).rows.extend(map(dict, rows))

    def figure(self, name: str, caption: str, draw: Callable[..., Picture], *data: Any) -> None:
        """`draw` is a function of `charts` or `plots`. It is called later, if the memo lacks it."""
        self._open.append(figure := Figure(name, caption))
        self._figures.append((figure, partial(draw, *data)))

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

    def html(self) -> str:
        return to_html(self.title, self.blocks)

    def files(self, workers: Workers) -> dict[str, bytes]:
        """The finished document, by path within its folder."""
        scope = workers.memo.key(_DRAWING, [])
        drawings = [drawing for _, drawing in self._figures]
        pictures = workers.batched(_draw, drawings, scope, _BATCH, "Figures")
        for (figure, _), picture in zip(self._figures, pictures, strict=True):
            figure.picture = picture
            self._add("figures", figure.name, "png", picture.png)
            self._add("figures", figure.name, "pdf", picture.pdf)
        texts = {path: table.csv() for path, table in self._data.items()}
        texts |= {"README.md": to_markdown(self.title, self.blocks), "index.html": self.html()}
        return self._files | {path: text.encode() for path, text in texts.items()}

    def _add(self, folder: str, name: str, suffix: str, content: bytes) -> None:
        path = f"{folder}/{file_name(name, suffix)}"
        if path in self._files:
            raise ValueError(f"The report already has a file {path}.")
        self._files[path] = content
