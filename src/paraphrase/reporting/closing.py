"""The text that ends a run: the headline, what helped, what moved, and where the report is."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import Any

from paraphrase.reporting.blocks import Leaky, Table, file_name
from paraphrase.reporting.evaluation import Evaluation
from paraphrase.reporting.headline import headline_rows
from paraphrase.reporting.names import DIGITS, METRICS

Metrics = dict[str, dict[str, Any]]
_FIRST = ("accuracy", "f1", "cv_accuracy")


def closing_text(
    evaluations: list[Evaluation],
    openings: list[list[str]],
    old: Metrics,
    new: Metrics,
    folder: Path,
    mistakes: Path,
) -> str:
    parts = []
    for each, opening in zip(evaluations, openings, strict=True):
        parts.append(f"{each.corpus.title}\n{_plain(headline_rows(each))}")
        parts.append("\n".join(fill(line, 100, subsequent_indent="  ") for line in opening))
    if moves := "".join(f"\n  {move}" for move in _moves(old, new)) if old else "":
        parts.append(f"Since the last run:{moves}")
    else:
        parts.append("No score moved since the last run." if old else "No earlier run to compare.")
    paths = [
        f"Variants of {name}: {folder / 'tables' / file_name(f'vary_{name}', 'csv')}\n"
        for each in evaluations
        for name, result in each.results.items()
        if result.variants
    ]
    paths.append(f"Mistakes, with their text: {mistakes}\n")
    return "\n\n".join([*parts, f"{''.join(paths)}Report: {folder / 'index.html'}"])


def _plain(rows: list[dict[str, Any]]) -> str:
    table = Table("", "", rows, DIGITS, unshown=["Description", "System"])
    lines = [table.columns]
    for name, accuracy, *others in table.cells():
        lines.append([name[0], " ".join(accuracy[:2]), *(cell.text for cell in others)])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    text = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in lines]
    return "\n".join(text + [Leaky.WARNING] * table.leaky)


def _moves(old: Metrics, new: Metrics) -> Iterator[str]:
    for name, now in new.items():
        if name not in old:
            yield f"{name}: new"
            continue
        moved = {}
        for key, title in (METRICS | {"cv_accuracy": "CV accuracy"}).items():
            a, b, digits = old[name].get(key), now[key], DIGITS.get(title, 2)
            if isinstance(a, int | float) and b is not None and round(b - a, digits):
                moved[key] = f"{title} {a:.{digits}f} -> {b:.{digits}f} ({b - a:+.{digits}f})"
        if shown := [moved[key] for key in _FIRST if key in moved] or list(moved.values()):
            yield f"{name}: {', '.join(shown)}" + " (leaky folds)" * (
                "leaky" in f"{now['cv_method']}"
            )
    yield from (f"{name}: removed" for name in old if name not in new)
