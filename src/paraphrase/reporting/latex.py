"""A table as booktabs LaTeX."""

import re
import unicodedata

from paraphrase.reporting.blocks import Table

_SPECIAL = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    # Braced, since the `\\` that ends the row before would take them as its options.
    **{character: f"{{{character}}}" for character in "[]*`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "÷": r"$\div$",
    "’": "'",
}
# Runs of what pdfLaTeX cannot set unaided: all but ASCII, the above and common accented letters.
_FOREIGN = re.compile(f"([^ -~À-ÏÑ-Ýß-ïñ-ýÿ{re.escape(''.join(_SPECIAL))}]+)")
_ROWS_PER_PAGE = 44
_WIDE = 34  # Characters, past which a column wraps.


def escape(text: str) -> str:
    parts = _FOREIGN.split(unicodedata.normalize("NFC", " ".join(text.split())))
    return "".join(
        _foreign(part) if index % 2 else part.translate(str.maketrans(_SPECIAL))
        for index, part in enumerate(parts)
    ).replace("--", "-{}-")


def _foreign(text: str) -> str:
    """The text itself under XeLaTeX and LuaLaTeX; its code points under pdfLaTeX."""
    codes = " ".join(f"U+{ord(character):04X}" for character in text)
    printable = "".join(c for c in text if unicodedata.category(c) != "Cc")
    return rf"\ifdefined\Umathcode{{}}{printable}\else{{}}({codes})\fi{{}}"


def to_latex(table: Table) -> str:
    cells = table.cells()
    wraps = [_wraps([cell.text for cell in column]) for column in zip(*cells, strict=True)]
    layout = "".join(
        "r" if numeric else "p{14em}" if wrap else "l"
        for numeric, wrap in zip(table.numeric(), wraps, strict=True)
    )
    rows = [" & ".join(_cell(*cell) for cell in row) + r" \\" for row in cells]
    label = re.sub("[^A-Za-z0-9_-]", "-", table.name)
    lines = ["% With booktabs it has finer rules, and with graphicx a wide table shrinks to fit."]
    for start in range(0, len(rows), _ROWS_PER_PAGE):
        lines += [
            r"\begin{table}[htbp]",
            r"\centering\small\providecommand{\resizebox}[3]{#3}",
            "".join(rf"\providecommand{{\{at}rule}}{{\hline}}" for at in ("top", "mid", "bottom")),
            rf"\caption{{{'Continued.' if start else escape(table.caption)}}}",
            *[rf"\label{{tab:{label}}}"] * (not start),
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{layout}}}",
            r"\toprule",
            " & ".join(escape(column) for column in table.columns) + r" \\",
            r"\midrule",
            *rows[start : start + _ROWS_PER_PAGE],
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _wraps(texts: list[str]) -> bool:
    """Whether a column is wide and can be broken: a checksum would run into its neighbour."""
    return max(map(len, texts)) > _WIDE and all(len(w) < 28 for t in texts for w in t.split())


def _cell(text: str, bounds: str, bold: bool) -> str:
    cell = rf"\textbf{{{escape(text)}}}" if bold else escape(text)
    cell += rf" {{\scriptsize {bounds}}}" if bounds else ""
    return re.sub(r"(^|(?<=[\[{ ]))-(?=\d+\.\d)", "$-$", cell)
