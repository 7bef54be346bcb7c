"""Commands for a pipeline's folder."""

from contextlib import chdir
from pathlib import Path
from typing import Annotated

import typer

from paraphrase.errors import UserError
from paraphrase.progress import note


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the pipeline.")],
    corpus: Annotated[str | None, typer.Option(help="msrp (the default) or sample.")] = None,
    train: Annotated[Path | None, typer.Option(help="Your own training pairs.")] = None,
    test: Annotated[Path | None, typer.Option(help="Your own test pairs.")] = None,
    file: Annotated[Path | None, typer.Option(help="One file of your own pairs, to split.")] = None,
) -> None:
    """Make a ready pipeline in a new folder."""
    from paraphrase.corpus.settings import CorpusSettings
    from paraphrase.paramfile import validate
    from paraphrase.project.folder import create

    if corpus not in (None, "msrp", "sample"):
        raise UserError(
            "--corpus takes msrp or sample, the English corpora that are known by name."
        )
    given = {"train": train, "test": test, "file": file}
    for path in given.values():
        if path and not path.is_file():
            raise UserError(f"There is no file {path}.")
    paths = {key: str(path.absolute()) for key, path in given.items() if path}
    create(folder, validate(CorpusSettings, {"name": corpus, **paths}, "corpus"))
    note(f"The pipeline is ready. Go to {folder} and run `dvc repro`.")


def check(
    params: Annotated[Path, typer.Argument(help="The parameter file.")] = Path("params.yaml"),
) -> None:
    """Check a parameter file."""
    from paraphrase.config import load_config
    from paraphrase.learning.vetting import vet_settings
    from paraphrase.paramfile import ParamFile
    from paraphrase.resources.contamination import refuse_contaminated
    from paraphrase.stages.check import demands, require_files

    if ParamFile(params).values.keys() & {"study", "ablations"}:
        raise UserError(f"{params} describes a study, not a pipeline. Its own stages check it.")
    with chdir(params.parent):  # Its paths are relative to its folder.
        config = load_config(Path(params.name))
        require_files(config)
        asked = demands(config)
    vet_settings(asked)
    if config.corpus.known_name == "msrp":
        for model in asked.models:
            refuse_contaminated(model)
    typer.echo(f"{params} is valid. Its experiments: {', '.join(config.experiments)}.")


def sync(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The pipeline's folder.")] = Path(),
) -> None:
    """Rewrite dvc.yaml, after an upgrade or a new section in params.yaml."""
    from paraphrase.project import folder as pipeline

    pipeline.sync(folder)
    note(f"Wrote {folder / 'dvc.yaml'}.")
