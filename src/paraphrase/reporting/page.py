"""A document as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape

from paraphrase.reporting.blocks import Block, Bullets, Details, Figure, Heading, Paragraph, Table

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1f24; background: #fff; margin: 0 auto;
  max-width: 70rem; padding: 0 1rem 3rem; overflow-wrap: break-word; }
h1 { line-height: 1.2; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #d0d7de; line-height: 1.3; }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1rem; font-size: .9rem; }
a { color: #005a8e; }
.prominent { background: #fff4d6; border-left: 5px solid #e69f00; padding: .7rem 1rem;
  font-weight: 600; }
figure { margin: 1.2rem 0; }
figcaption { color: #4b535c; font-size: .87rem; margin: .4rem 0; }
img { display: block; width: 100%; min-width: 33rem; max-width: 46rem; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: .88rem; font-variant-numeric: tabular-nums;
  border-block: 2px solid #1b1f24; }
th, td { padding: .3rem .55rem; text-align: left; vertical-align: top; background: #fff; }
th { border-bottom: 1px solid #1b1f24; vertical-align: bottom; }
tr:nth-child(even) td { background: #f4f6f8; }
.number { text-align: right; }
td.number { white-space: nowrap; }
td.long { min-width: 9rem; overflow-wrap: anywhere; }
td small { display: block; color: #4b535c; font-size: .75rem; }
tr > :first-child { position: sticky; left: 0; }
details { border-bottom: 1px solid #d0d7de; }
summary { cursor: pointer; padding: .6rem 0; font-weight: 600; }
@media (max-width: 40rem) {
  table { font-size: .8rem; }
  th, td { padding: .25rem .4rem; }
  nav::after { content: "Wide tables and figures scroll sideways."; width: 100%; color: #4b535c; }
}
"""


def to_html(title: str, blocks: list[Block]) -> str:
    contents = "".join(
        f'<a href="#section-{number}">{escape(heading.text)}</a>'
        for number, heading in enumerate(blocks)
        if isinstance(heading, Heading) and heading.level == 2
    )
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{escape(title)}</h1>\n<nav>{contents}</nav>\n<main>",
        *_parts(blocks, "section"),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _parts(blocks: list[Block], anchor: str) -> Iterator[str]:
    for number, block in enumerate(blocks):
        match block:
            case Heading(text, level):
                yield f'<h{level} id="{anchor}-{number}">{escape(text)}</h{level}>'
            case Paragraph(text, prominent):
                yield ('<p class="prominent">' if prominent else "<p>") + f"{escape(text)}</p>"
            case Bullets(items):
                yield "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in items) + "</ul>"
            case Table(_, caption):
                yield f"<figure>{_caption(caption)}{_scrolling(_table(block))}</figure>"
            case Figure(_, caption, picture):
                source = f"data:image/png;base64,{b64encode(picture.png).decode()}"
                alt = escape(caption.split(". ")[0])
                image = _scrolling(f'<img alt="{alt}" src="{source}">')
                yield f"<figure>{image}{_caption(caption)}</figure>"
            case Details(summary, inner):
                yield f"<details><summary>{escape(summary)}</summary>"
                yield from _parts(inner, f"{anchor}-{number}")
                yield "</details>"


def _caption(text: str) -> str:
    return text and f"<figcaption>{escape(text)}</figcaption>"


def _scrolling(content: str) -> str:
    """On a phone, what is wide scrolls sideways instead of shrinking past reading."""
    return f'<div class="scroll" tabindex="0">{content}</div>'


def _table(table: Table) -> str:
    numeric = table.numeric()
    head = "".join(
        ('<th class="number">' if number else "<th>") + f"{escape(column)}</th>"
        for column, number in zip(table.columns, numeric, strict=True)
    )
    body = "\n".join(
        "<tr>" + "".join(_cell(*cell, n) for cell, n in zip(row, numeric, strict=True)) + "</tr>"
        for row in table.cells()
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"


def _cell(text: str, bounds: str, bold: bool, number: bool) -> str:
    style = ' class="number"' if number else ' class="long"' if len(text) > 28 else ""
    shown = f"<strong>{escape(text)}</strong>" if bold else escape(text)
    return f"<td{style}>{shown}{f' <small>{bounds}</small>' if bounds else ''}</td>"
