"""`paraphrase features`."""

from pathlib import Path
from typing import Annotated

import typer

from paraphrase.cli.output import write_rows
from paraphrase.cli.read_options import as_files, with_read_options
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError
from paraphrase.progress import progress


@with_read_options
def features(
    file: Annotated[Path, typer.Argument(help="A file of sentence pairs.")],
    read: ReadSettings,
    family: Annotated[str, typer.Option(help="The feature family.")] = "lexical",
    params: Annotated[
        Path | None, typer.Option(help="Parameters to use; by default params.yaml, if it is here.")
    ] = None,
) -> None:
    """Print one family's features of each pair, as CSV. IDF comes from the file itself."""
    import pandas as pd

    from paraphrase.config import Sections, load_config
    from paraphrase.corpus.read import stream_pairs
    from paraphrase.features.featurizer import CHUNK, Featurizer
    from paraphrase.features.table import feature_columns
    from paraphrase.paramfile import PARAMS
    from paraphrase.text.pairs import as_pairs

    sections = Sections.model_construct(experiments={})
    if params or PARAMS.exists():
        sections = load_config(params or PARAMS).sections
    spec = sections.feature_spec(family)
    if not (spec.features[family].features() or spec.features[family].named_late):
        raise UserError(f"All of {family}'s features learn from labels. Use it in an experiment.")

    batches = list(stream_pairs(as_files(file), read, CHUNK, spec.columns()))
    featurizer, pairs = Featurizer(spec), as_pairs(pd.concat(batches))
    featurizer.require_readable(pairs)
    featurizer.fit_texts(pairs)
    columns: list[str] = []
    with progress(None, family, unit="pair", total=len(pairs)) as bar:
        for number, batch in enumerate(batches):
            table = featurizer.transform(as_pairs(batch), batch)
            columns = columns or feature_columns(table)
            table = table[columns]
            write_rows([["id", *columns]] if number == 0 else [])
            write_rows(
                [id_, *row] for id_, row in zip(batch["id"], table.to_numpy().tolist(), strict=True)
            )
            bar.update(len(batch))
