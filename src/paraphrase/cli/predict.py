"""`paraphrase predict`."""

import json
from contextlib import redirect_stderr
from functools import partial
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraphrase.cli.explanation import lines
from paraphrase.cli.output import write_rows
from paraphrase.cli.read_options import as_files, with_read_options
from paraphrase.corpus.limits import check_sentence
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError
from paraphrase.progress import note, progress

if TYPE_CHECKING:
    from paraphrase.detector.model import Detector

Model = Annotated[
    str | None,
    typer.Option(
        help="general, an experiment's id, or a detector file. The default is exp4 in a pipeline "
        "on your own pairs, and general elsewhere."
    ),
]
CodeFiles = Annotated[
    list[Path] | None,
    typer.Option("--code", help="A Python file that the detector needs. It will be run."),
]
TrustedTypes = Annotated[
    list[str] | None, typer.Option("--trust", help="An unlisted type that the detector may load.")
]
BATCH = 500


def load_detector(
    model: str | None, code: list[Path] | None, trust: list[str] | None
) -> "Detector":
    from paraphrase.detector.model import Detector

    detector = Detector.load(model, code=code or (), trust=trust or ())
    if model is None:
        note(f"Using the detector {detector.name}.")
    return detector


def _verdict(detector: "Detector", probabilities: Any) -> dict[str, Any]:
    classes, best = (
        detector.classes_.astype(str).tolist(),
        int(detector.decide(probabilities[None])[0]),
    )
    rounded = [round(float(p), 6) for p in probabilities]
    return {
        "predicted": detector.classes_[best].item(),
        "paraphrase": best == detector.positive_index,
        "probability": rounded[detector.positive_index],
        "probabilities": dict(zip(classes, rounded, strict=True)),
    } | ({"threshold": detector.threshold} if detector.threshold else {})


def _one_pair(detector: "Detector", a: str, b: str, explain: bool, as_json: bool) -> None:
    reasons = detector.explain(a, b) if explain else None
    verdict = _verdict(detector, detector.predict_proba([(a, b)])[0])
    if as_json:
        if reasons:
            verdict["explanation"] = [reason._asdict() for reason in reasons]
        typer.echo(json.dumps(verdict, ensure_ascii=False))
        return
    line = "paraphrase" if verdict["paraphrase"] else "not a paraphrase"
    cut = f"; threshold: {detector.threshold:g}" if detector.threshold else ""
    if len(verdict["probabilities"]) > 2:
        each = ", ".join(f"{label} {p:.3f}" for label, p in verdict["probabilities"].items())
        typer.echo(f"{verdict['predicted']}: {line} (probabilities: {each}{cut})")
    else:
        typer.echo(f"{line} (probability of paraphrase: {verdict['probability']:.3f}{cut})")
    if reasons:
        typer.echo("\n".join(lines(reasons)))


def _whole_file(detector: "Detector", file: list[Path], read: ReadSettings, as_json: bool) -> None:
    """A pair that the detector cannot judge keeps its row, with no verdict."""
    from paraphrase.corpus.read import stream_pairs

    batches = partial(stream_pairs, file, read, BATCH, detector.columns)
    # A first pass finds any bad row before a line is printed, and gives the bar its length.
    with redirect_stderr(StringIO()):  # The second pass repeats any note.
        total = sum(map(len, batches()))
    columns = ["id", "predicted", "probability"]
    write_rows([] if as_json else [columns])
    unjudged, first = 0, ""
    with progress(None, "scoring", unit="pair", total=total) as bar:
        for batch in batches():
            pairs = list(zip(batch["sentence1"], batch["sentence2"], strict=True))
            objections = [detector.objection(pair) for pair in pairs]
            found = iter(detector.predict_proba(batch[[not no for no in objections]]))
            for id_, objection in zip(batch["id"], objections, strict=True):
                if objection:
                    unjudged, first = unjudged + 1, first or f"id {id_}: {objection}"
                    row = {"id": id_, "predicted": None, "probability": None}
                else:
                    row = {"id": id_, **_verdict(detector, next(found))}
                if as_json:
                    typer.echo(json.dumps(row, ensure_ascii=False))
                else:
                    write_rows([[row[column] for column in columns]])
            bar.update(len(batch))
    if unjudged:
        raise UserError(f"{unjudged:,} of {total:,} pairs have no verdict. The first, {first}")


@with_read_options
def predict(
    read: ReadSettings,
    a: Annotated[str | None, typer.Argument(help="The first sentence.")] = None,
    b: Annotated[str | None, typer.Argument(help="The second sentence.")] = None,
    file: Annotated[Path | None, typer.Option("--input", help="A file of pairs to score.")] = None,
    model: Model = None,
    code: CodeFiles = None,
    trust: TrustedTypes = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show what led to the verdict.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a pair.")] = False,
) -> None:
    """Say whether two sentences are paraphrases, or score a file of pairs."""
    if file and (a is not None or explain):
        raise UserError("--input scores a whole file, so it takes no sentences and no --explain.")
    if not file:
        if a is None or b is None:
            raise UserError("Give two sentences, each in quotes, or a file with --input.")
        check_sentence(a, "The first sentence")
        check_sentence(b, "The second sentence")

    detector = load_detector(model, code, trust)
    if file:
        _whole_file(detector, as_files(file), read, as_json)
    else:
        _one_pair(detector, str(a), str(b), explain, as_json)
