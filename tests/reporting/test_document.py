import csv
import html
import math
import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

from paraphrase.reporting.blocks import Estimate, PValue
from paraphrase.reporting.canvas import legible
from paraphrase.reporting.document import Document
from paraphrase.reporting.files import publish
from paraphrase.reporting.spreadsheet import guard
from paraphrase.runtime import Workers

AWKWARD = [
    *("=1+1", "<b>x</b>", "50% & up_", "$x$", "a|b", "[1](x)", "*a* _b_ `c`", "# a", "- a", "1. a"),
    *("\\input{x}", "~~a~~ ^", "&amp;", "---", "दिन", "naïve “quoted” ± 😀", "null"),
]


@pytest.mark.parametrize("text", ["=1+1", "+a", "-1+1", "@SUM(A1)", "\t1", "\r=1", " =1", "-inf"])
def test_formulas_are_guarded(text):
    assert guard(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "-1", "+1.5", "-.5", "-1e-3", "007", "a=b", "null"])
def test_numbers_and_plain_text_are_left(text):
    assert guard(text) == text


@pytest.fixture
def awkward(tmp_path):
    document = Document("<i>title</i>")
    for number, text in enumerate(AWKWARD):
        document.heading(text)
        document.paragraph(text)
        document.bullets([text])
        with document.details(text):
            document.table(f"t{number}", text, [{text: text, "n": -1.5}, {text: text}])
    document.table("x/../long", "Long.", [{"n": Estimate(-n, -n - 1, n)} for n in range(100)])
    publish(document.files(Workers()), tmp_path, tmp_path / "history")
    return tmp_path


@pytest.mark.parametrize("page", ["README.md", "index.html"])
def test_text_stays_text_on_the_pages(awkward, page):
    source = (awkward / page).read_text("utf-8")
    if page == "README.md":
        source = MarkdownIt().enable(["table", "strikethrough"]).render(source)
    for tag in ("h2", "p", "li", "summary", "th", "td"):
        found = re.findall(rf"<{tag}\b[^>]*>([^<]*)</{tag}>", source)
        assert {html.unescape(text) for text in found} >= set(AWKWARD), tag


def test_text_stays_text_in_csv(awkward):
    for number, text in enumerate(AWKWARD):
        with (awkward / "tables" / f"t{number}.csv").open(encoding="utf-8", newline="") as file:
            safe = f"'{text}" if text[0] in "=-" else text
            assert list(csv.reader(file)) == [[safe, "n"], [safe, "-1.5000"], [safe, ""]]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("packages", ["", "booktabs", "booktabs,graphicx"])
def test_latex_compiles(awkward, packages):
    tables = [path.read_text("utf-8") for path in sorted(awkward.glob("tables/*.tex"))]
    assert len(tables) == len(AWKWARD) + 1
    body = "\\clearpage\n".join(tables)
    source = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (awkward / "all.tex").write_text(f"{source}\n{body}\\end{{document}}\n", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(command, cwd=awkward, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]


def test_cells(tmp_path):
    document = Document("Cells")
    rows = [
        {"a": Estimate(1.234, 1, 2), "p": PValue(2e-9), "n": 3},
        {"a": -0.001, "p": PValue(0.5), "n": math.nan},
    ]
    document.table("cells", "Cells.", rows)
    publish(document.files(Workers()), tmp_path, tmp_path / "history")
    page = (tmp_path / "README.md").read_text("utf-8")
    assert "| 1.23 [1.00, 2.00] | &lt;0.001 | 3 |\n| 0.00 | 0.500 | – |" in page
    assert (tmp_path / "tables/cells.csv").read_text().splitlines() == [
        "a,a low,a high,p,n",
        "1.2340,1,2,2e-09,3",
        "-0.0010,,,0.5,",
    ]


def test_two_tables_cannot_share_a_name():
    document = Document("Twice")
    document.table("same", "", [{"a": 1}])
    with pytest.raises(ValueError, match=r"same\.csv"):
        document.table("same", "", [{"a": 2}])


def test_long_labels_keep_both_ends():
    assert legible("abcde" + "x" * 30 + "_end", 5) == "abcde\n…_end"
