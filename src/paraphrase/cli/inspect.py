"""`paraphrase inspect`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from paraphrase.cli.read_options import as_files, with_read_options
from paraphrase.corpus.settings import ReadSettings


@with_read_options
def inspect(
    file: Annotated[Path, typer.Argument(help="A file of sentence pairs.")],
    other: Annotated[Path | None, typer.Argument(help="A second file, to count overlap.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")] = False,
    *,
    read: ReadSettings,
) -> None:
    """Show how a file of pairs is read: columns, counts, classes, duplicates and overlap."""
    from paraphrase.corpus.read import read_pairs
    from paraphrase.corpus.summary import overlap, summarise

    first = read_pairs(as_files(file), read)
    summary = summarise(first)
    if other:
        second = read_pairs(as_files(other), read, labels=bool(read.leave_out))
        summary["overlap"] = overlap(first.pairs, second.pairs)
    if as_json:
        typer.echo(json.dumps(summary, indent=2, ensure_ascii=False))
        return
    for title, value in (("File", str(file)), *_facts(summary, other)):
        typer.echo(f"{title:<20}{value}")
    for row in summary["preview"]:
        label = "" if row["label"] is None else f", label {row['label']}"
        typer.echo(f"\nid {row['id']}{label}\n  1: {row['sentence1']}\n  2: {row['sentence2']}")


def _facts(summary: dict[str, Any], other: Path | None) -> Iterator[tuple[str, str]]:
    columns, rows = summary["columns"], summary["rows"]
    yield "Format", summary["format"]
    yield "Sentence columns", f"{columns['sentence1']}, {columns['sentence2']}"
    yield "Label column", columns["label"] or "none"
    yield "Id column", columns["id"] or "none, so rows are numbered from 1"
    if summary["unused_columns"]:
        yield "Unused columns", ", ".join(summary["unused_columns"])
    if summary["title_rows"]:
        yield "Rows above header", f"{summary['title_rows']:,}"
    yield "Pairs", f"{rows:,}"
    yield "Bad rows skipped", f"{summary['skipped']:,}"
    if left_out := ", ".join(f"'{label}': {n:,}" for label, n in summary["left_out"].items()):
        yield "Left out by label", left_out
    shares = (f"{name}: {n:,} ({n / rows:.1%})" for name, n in summary["labels"].items())
    yield "Classes", ", ".join(shares) or "none (unlabelled)"
    yield "Distinct sentences", f"{summary['sentences']:,}"
    yield "Longest sentence", f"{summary['longest_sentence']:,} characters"
    yield "Duplicate pairs", f"{summary['duplicates']:,}"
    ids = ", ".join(summary["conflicting_ids"][:6])
    yield "Conflicting labels", f"{summary['conflicting_labels']:,}" + (ids and f" (see ids {ids})")
    yield "Duplicate ids", f"{summary['duplicate_ids']:,}"
    yield "Holds MSRP pairs", "yes" if summary["from_msrp"] else "no"
    if other:
        shared = summary["overlap"]
        yield "Second file", f"{other}, {shared['rows']:,} pairs"
        yield "  in both files", f"{shared['same_pairs']:,}"
        yield "  share a sentence", f"{shared['pairs_sharing_a_sentence']:,}"
