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
    """Check a parameter file, and list its experiments, their variants and their fits."""
    from paraphrase.config import load_config
    from paraphrase.learning.vetting import vet_settings
    from paraphrase.paramfile import read_params
    from paraphrase.resources.contamination import refuse_contaminated
    from paraphrase.spec import spelled
    from paraphrase.stages.plan import require_files

    read_params(params)  # So that a message has the whole path.
    with chdir(params.parent):  # Its paths are relative to its folder.
        config = load_config(Path(params.name))
        require_files(config)
        for spec in config.specs():
            if spec.corpus.known_name == "msrp":
                refuse_contaminated(*spec.models())
    sections, experiments = config.sections, config.experiments
    vet_settings(sections.sweep.settings, experiments.values(), sections.runtime.open_memo())
    typer.echo(f"{params} is valid. Its experiments: {', '.join(experiments)}.")
    for name, experiment in experiments.items():
        for variant in experiment.variants:
            title = f"  with {spelled(variant.varied)}" if variant.varied else name
            typer.echo(f"{variant.spec.fits():>7,} fits  {title}")
    typer.echo(f"{sum(spec.fits() for spec in config.specs()):>7,} fits in all, at most")


def sync(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The pipeline's folder.")] = Path(),
) -> None:
    """Write the current dvc.yaml, after an upgrade."""
    from paraphrase.project import folder as pipeline

    pipeline.sync(folder)
    note(f"Wrote {folder / 'dvc.yaml'}.")


def migrate(
    params: Annotated[Path, typer.Argument(help="The parameter file.")] = Path("params.yaml"),
) -> None:
    """Rewrite a parameter file that has `study` or `ablations` as experiments with `vary`."""
    from paraphrase.project import migration

    copy = migration.migrate(params)
    note(f"Rewrote {params}. The old file is {copy}." if copy else f"{params} needs no change.")
