"""Commands for a pipeline's folder."""

from contextlib import chdir
from pathlib import Path
from typing import Annotated, Any

import typer

from paraphrase.cli.read_options import as_files, with_read_options
from paraphrase.corpus.settings import CorpusSettings, ReadSettings
from paraphrase.errors import UserError
from paraphrase.progress import note

SEVERAL = " Give parallel files, or the parts of one table, as a,b,c."


@with_read_options
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put the pipeline.")],
    read: ReadSettings,
    corpus: Annotated[
        str | None, typer.Option(help="msrp (the default), paws, parade, pan or sample.")
    ] = None,
    train: Annotated[list[Path] | None, typer.Option(help=f"Your training pairs.{SEVERAL}")] = None,
    test: Annotated[list[Path] | None, typer.Option(help="Your test pairs.")] = None,
    file: Annotated[list[Path] | None, typer.Option(help="All your pairs, to be split.")] = None,
    validation: Annotated[
        list[Path] | None, typer.Option(help="Pairs to make choices on, in place of folds.")
    ] = None,
    test_share: Annotated[float, typer.Option(help="The share of --file to test on.")] = 0.3,
    positive: Annotated[str | None, typer.Option(help="The class that means paraphrase.")] = None,
    language: Annotated[
        str | None, typer.Option(help="The code of your pairs' language; by default it is found.")
    ] = None,
) -> None:
    """Make a ready pipeline in a new folder, with experiments that suit the pairs' language."""
    from paraphrase.paramfile import validate
    from paraphrase.project.folder import create
    from paraphrase.text.settings import PreprocessSettings

    if corpus not in (None, "msrp", "paws", "parade", "pan", "sample"):
        raise UserError(
            "--corpus takes msrp, paws, parade, pan or sample, the known English corpora."
        )
    section: dict[str, Any] = {"name": corpus, "test_share": test_share, "positive": positive}
    for key, given in {
        "train": train,
        "test": test,
        "file": file,
        "validation": validation,
    }.items():
        files = as_files(*given or [])
        for path in files:
            if not path.is_file():
                raise UserError(f"There is no file {path}.")
        if paths := [str(path.absolute()) for path in files]:
            section[key] = paths if len(paths) > 1 else paths[0]
    settings = validate(CorpusSettings, section | {"read": read}, "corpus")
    if language and settings.known_name:
        raise UserError("--language is for your own files.")
    validate(PreprocessSettings, {"language": language or "en"})
    create(folder, settings, language)
    note(f"Made the pipeline in {folder}. Go there, and run `dvc repro`.")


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
    typer.echo(f"{config.fits():>7,} fits in all, at most")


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
