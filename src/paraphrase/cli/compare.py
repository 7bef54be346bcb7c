"""`paraphrase compare`."""

from pathlib import Path
from typing import Annotated

import typer

from paraphrase.cli.output import write_rows
from paraphrase.cli.predict import CodeFiles, Model, TrustedTypes
from paraphrase.errors import UserError
from paraphrase.progress import note

MAX_BYTES = 5_000_000
DEFAULT_PAGE = "comparison.html"


def _read(path: Path, encoding: str) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over {MAX_BYTES // 10**6} MB. Compare it a part at a time.")
    try:
        return path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise UserError(
            f"{path} is not {encoding} text. Save it as plain text, or name its --encoding."
        ) from None
    except LookupError:
        raise UserError(f"--encoding: '{encoding}' is not a text encoding.") from None


def _unused_name() -> Path:
    page, number = Path(DEFAULT_PAGE), 1
    while page.exists():
        number += 1
        page = page.with_stem(f"{Path(DEFAULT_PAGE).stem}-{number}")
    return page


def compare(
    source: Annotated[Path, typer.Argument(help="The original, as a text file.")],
    suspect: Annotated[Path, typer.Argument(help="The text that may paraphrase it.")],
    model: Model = "exp4",
    code: CodeFiles = None,
    trust: TrustedTypes = None,
    html: Annotated[
        Path | None, typer.Option(help=f"The page to write; by default a new {DEFAULT_PAGE}.")
    ] = None,
    candidates: Annotated[
        int, typer.Option(min=1, help="Source sentences to score for each suspect one.")
    ] = 3,
    min_similarity: Annotated[
        float, typer.Option(min=-1, max=1, help="The least embedding cosine of a candidate.")
    ] = 0.5,
    encoding: Annotated[str, typer.Option(help="The encoding of both files.")] = "utf-8",
) -> None:
    """Find paraphrased sentences: a CSV table on standard output, and a side-by-side page."""
    texts = [_read(path, encoding) for path in (source, suspect)]
    if html and html.exists() and (html.samefile(source) or html.samefile(suspect)):
        raise UserError(f"--html would overwrite {html}. Name another file.")

    from paraphrase.compare.matching import find_matches, split_sentences
    from paraphrase.compare.page import render
    from paraphrase.detector.model import Detector

    sources, suspects = map(split_sentences, texts, (str(source), str(suspect)))
    detector = Detector.load(model, code=code or (), trust=trust or ())
    matches = find_matches(
        sources, suspects, detector, candidates=candidates, min_similarity=min_similarity
    )
    write_rows([["suspect", "source", "probability", "similarity", "suspect_text", "source_text"]])
    for i, j, similarity, probability in matches:
        figures = round(probability, 4), round(similarity, 4)
        write_rows([[i + 1, j + 1, *figures, suspects[i], sources[j]]])
    page = html or _unused_name()
    names = source.name, suspect.name
    page.write_text(
        render(names, sources, suspects, matches, detector.manifest.experiment), "utf-8"
    )
    note(f"{len(matches):,} of {len(suspects):,} suspect sentences match. The page is {page}.")
