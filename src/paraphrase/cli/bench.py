"""`paraphrase bench`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from paraphrase.errors import UserError, nearest

STEPS = [
    "lexical",
    "wordnet",
    "wmd",
    "parser",
    "encoder",
    "features",
    "sweep",
    "general",
    "edits",
    "long",
]


def bench(
    pairs: Annotated[int, typer.Option(min=50, help="How many training pairs to time.")] = 1000,
    step: Annotated[
        list[str] | None,
        typer.Option(help=f"Of {', '.join(STEPS)}. All but long by default."),
    ] = None,
    params: Annotated[
        Path | None, typer.Option(help="Parameters to use; by default params.yaml, if it is here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Time our code against plain library calls, and `dvc repro` after common edits."""
    for name in step or []:
        if name not in STEPS:
            raise UserError(f"--step: there is no step '{name}'. {nearest(name, STEPS)}")

    from paraphrase.bench.edits import time_edits
    from paraphrase.bench.long_pairs import time_long_pairs
    from paraphrase.bench.run import benchmark
    from paraphrase.config import load_config
    from paraphrase.paramfile import PARAMS
    from paraphrase.project.folder import template

    source, steps = (
        params or (PARAMS if PARAMS.exists() else template()),
        set(step or set(STEPS) - {"long"}),
    )
    sections = load_config(source).sections
    rows = benchmark(sections, pairs, steps) if steps - {"edits", "long"} else {}
    rows |= time_edits(source) if "edits" in steps else {}
    rows |= time_long_pairs(sections) if "long" in steps else {}
    if as_json:
        typer.echo(json.dumps(rows, indent=1))
        return
    layout = "{:<24}{:>10}{:>12}{:>10}{:>10}{:>13}{:>13}"
    titles = "step", "seconds", "baseline s", "speedup", "peak MB", "baseline MB", "difference"
    typer.echo(layout.format(*titles))
    formats = ".2f", ".2f", ".1f", ".0f", ".0f", ".0e"
    for name, row in rows.items():
        cells = [*map(format, row.values(), formats), *[""] * len(formats)]
        typer.echo(layout.format(name, *cells).rstrip())
