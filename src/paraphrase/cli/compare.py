"""`paraphrase compare`."""

from pathlib import Path
from typing import Annotated

import typer

from paraphrase.cli.output import write_rows
from paraphrase.cli.predict import CodeFiles, Model, TrustedTypes, load_detector
from paraphrase.compare.files import files_in
from paraphrase.errors import UserError
from paraphrase.progress import note

DEFAULT_PAGE = "comparison.html"


def _unused_name() -> Path:
    page, number = Path(DEFAULT_PAGE), 1
    while page.exists():
        number += 1
        page = page.with_stem(f"{Path(DEFAULT_PAGE).stem}-{number}")
    return page


def _earlier_output(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(400)
    return start.startswith(b"suspect,source,verbatim,") or b"<title>Copied and reworded" in start


def _check_outputs(outputs: dict[str, Path], *sides: Path) -> None:
    """Before any slow work."""
    inputs = [file for side in sides for file in files_in(side) if file.exists()]
    for option, path in outputs.items():
        if path.is_file() and any(map(path.samefile, inputs)) and not _earlier_output(path):
            raise UserError(f"{option} would overwrite {path}. Name another file.")
        if path.is_dir() or not path.parent.is_dir():
            raise UserError(f"{option}: {path} must be a file in a folder that exists.")
    if len({path.resolve() for path in outputs.values()}) < len(outputs):
        raise UserError("The summary and the page need a file each.")


def compare(
    source: Annotated[Path, typer.Argument(help="The original: a file, or a folder of them.")],
    suspect: Annotated[Path, typer.Argument(help="What may copy it: a file or a folder.")],
    model: Model = None,
    code: CodeFiles = None,
    trust: TrustedTypes = None,
    summary: Annotated[
        Path | None, typer.Option(help="A CSV file to write, which ranks the suspects.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(help=f"The page to write; by default a new {DEFAULT_PAGE}.")
    ] = None,
    candidates: Annotated[
        int, typer.Option(min=1, help="Source sentences to score for each suspect one.")
    ] = 3,
    min_similarity: Annotated[
        float, typer.Option(min=-1, max=1, help="The least embedding cosine of a lone match.")
    ] = 0.5,
    encoding: Annotated[
        str | None, typer.Option(help="That of all text files; by default each one's is detected.")
    ] = None,
) -> None:
    """Find copied and reworded passages in text, Markdown, .docx and PDF files.

    The matches go to standard output as CSV, and to a page that ranks the suspects.
    """
    page = html or _unused_name()
    outputs = {"--html": page} | ({"--summary": summary} if summary else {})
    _check_outputs(outputs, source, suspect)

    from paraphrase.compare.comparison import Rank, Row, compare_documents

    found = compare_documents(
        source,
        suspect,
        load_detector(model, code, trust),
        candidates=candidates,
        min_similarity=min_similarity,
        encoding=encoding,
        ignore=outputs.values(),
    )
    ranks = list(map(found.rank, found.suspects))
    page.write_text(found.html(), "utf-8")
    if summary:
        with summary.open("w", encoding="utf-8", newline="") as file:
            write_rows([Rank._fields, *ranks], file)
    write_rows([Row._fields, *found.rows()])
    for rank in ranks[:5]:
        shares = f"{rank.verbatim:.0%} verbatim, {rank.reworded:.0%} reworded"
        note(f"{rank.suspect}: {shares}" + f", most from {rank.source}." * bool(rank.score))
    note(
        f"The page is {page}" + f", and ranks all {len(ranks):,} suspects" * (len(ranks) > 5) + "."
    )
