"""`paraphrase bench`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from paraphrase.errors import UserError, nearest

STEPS = ["lexical", "wordnet", "wmd", "parser", "encoder", "features", "sweep"]


def bench(
    pairs: Annotated[int, typer.Option(min=50, help="How many training pairs to time.")] = 1000,
    step: Annotated[
        list[str] | None, typer.Option(help=f"Time only this step, of {', '.join(STEPS)}.")
    ] = None,
    params: Annotated[
        Path | None, typer.Option(help="Parameters to use; by default params.yaml, if it is here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Time our code against plain library calls, and check that both give the same values."""
    for name in step or []:
        if name not in STEPS:
            raise UserError(f"--step: there is no step '{name}'. {nearest(name, STEPS)}")

    from paraphrase.bench.run import benchmark
    from paraphrase.config import load_config
    from paraphrase.paramfile import PARAMS
    from paraphrase.project.folder import template

    config = load_config(params or (PARAMS if PARAMS.exists() else template()))
    rows = benchmark(config, pairs, [name for name in STEPS if name in (step or STEPS)])
    if as_json:
        typer.echo(json.dumps(rows, indent=1))
        return
    layout = "{:<10}{:>10}{:>12}{:>10}{:>10}{:>13}{:>13}"
    titles = "step", "seconds", "baseline s", "speedup", "peak MB", "baseline MB", "difference"
    typer.echo(layout.format(*titles))
    formats = ".2f", ".2f", ".1f", ".0f", ".0f", ".0e"
    for name, row in rows.items():
        typer.echo(layout.format(name, *map(format, row.values(), formats)))
