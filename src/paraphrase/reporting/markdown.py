"""A document as Markdown, for a git host."""

import re
from collections.abc import Iterator

from paraphrase.reporting.blocks import (
    Block,
    Bullets,
    Cell,
    Details,
    Figure,
    Heading,
    Paragraph,
    Table,
    link,
)

# An underscore between letters or digits is no emphasis, so feature names stay easy to read.
_MARKUP = re.compile(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)


def to_markdown(title: str, blocks: list[Block]) -> str:
    return "\n\n".join([f"# {escape(title)}", *_parts(blocks)]) + "\n"


def _line(text: str) -> str:
    """Text that opens a line, where more could be taken for a list or a rule."""
    return re.sub(r"^([-+])|^(\d+)([.)])(?= |$)", r"\2\\\1\3", escape(text))


def _parts(blocks: list[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {escape(text)}"
            case Paragraph(text, prominent):
                yield f"> **{escape(text)}**" if prominent else _line(text)
            case Bullets(items):
                yield "\n".join(f"- {_line(item)}" for item in items)
            case Table(name, caption):
                yield (
                    f"{_line(caption)} ([CSV]({link('tables', name, 'csv')}), "
                    f"[LaTeX]({link('tables', name, 'tex')}))"
                )
                yield _table(block)
            case Figure(name, caption):
                yield f"![{escape(caption.split('. ')[0])}]({link('figures', name, 'png')})"
                yield f"{_line(caption)} ([PDF]({link('figures', name, 'pdf')}))"
            case Details(summary, inner):
                text = " ".join(summary.split()).translate(_ENTITIES)  # Here it is HTML.
                yield f"<details><summary>{text}</summary>"
                yield from _parts(inner)
                yield "</details>"


def _cell(cell: Cell) -> str:
    mark = "**" * cell.bold
    return f"{mark}{escape(cell.text)}{mark} {cell.interval}".strip()


def _table(table: Table) -> str:
    lines = [
        [escape(column) for column in table.columns],
        ["--:" if numeric else ":--" for numeric in table.numeric()],
        *(list(map(_cell, row)) for row in table.cells()),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
