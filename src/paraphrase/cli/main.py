"""The commands, and the one place that turns a user's mistake into a message."""

import sys
from typing import Annotated

import typer

from paraphrase import __version__
from paraphrase.cli.bench import bench
from paraphrase.cli.compare import compare
from paraphrase.cli.features import features
from paraphrase.cli.inspect import inspect
from paraphrase.cli.predict import predict
from paraphrase.cli.project import check, init, migrate, sync
from paraphrase.errors import UserError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (predict, compare, features, inspect, init, check, sync, migrate, bench):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Paraphrase-detection experiments, and the detectors that they train."""
    if version:
        typer.echo(f"paraphrase {__version__}")
        raise typer.Exit


def run() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
