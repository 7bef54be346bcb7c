"""One experiment under one way of augmenting it."""

from contextlib import chdir

import numpy as np
import pandas as pd

from paraphrase.features.featurizer import CHUNK, as_pairs
from paraphrase.learning.experiment import ClassifierNames
from paraphrase.learning.sweep import sweep
from paraphrase.learning.table import SENTENCES, copy_rows, split_table
from paraphrase.paramfile import ParamFile
from paraphrase.progress import progress
from paraphrase.runtime import RuntimeSettings, Workers, chunks, start_workers
from paraphrase.settings import Settings
from paraphrase.stages.common import run
from paraphrase.stages.conclusion import conclude
from paraphrase.stages.result_files import write_result
from paraphrase.studies.source import Source
from paraphrase.text.augment import AugmentSettings, augment


class AugmentationStudy(Settings):
    pipeline: str
    experiment: str
    folds: int
    classifiers: ClassifierNames


class Variant(Settings):
    eda: AugmentSettings | None = None
    leaky: bool = False
    """Treat copies as pairs of their own, so that they cross folds. This is wrong on purpose."""


def _copies(source: Source, eda: AugmentSettings, workers: Workers) -> pd.DataFrame:
    """The copies' rows of the experiment's table."""
    copies = augment(source.training_pairs, eda, source.plan.seed)
    batches = list(chunks(as_pairs(copies), CHUNK))
    tables = workers.map(source.featurizer().transform, batches)
    features = pd.concat(progress(tables, "features", unit="batch", total=len(batches)))
    rows = copy_rows(copies, source.table)
    return pd.concat([rows, features.set_axis(rows.index)], axis=1)[source.table.columns]


def main(name: str) -> None:
    params = ParamFile()
    study = params.section("study", AugmentationStudy)
    variant = params.section(f"variants.{name}", Variant)
    runtime = params.section("runtime", RuntimeSettings)
    source = Source(study.pipeline, study.experiment)
    plan = source.replanned(folds=study.folds, classifiers={c: {} for c in study.classifiers})
    table = source.table[source.table["split"] != "copy"]
    # The pipeline's parameters name files relative to its folder.
    with chdir(source.root), start_workers(runtime) as workers:
        if variant.eda:
            table = pd.concat([table, _copies(source, variant.eda, workers)], ignore_index=True)
        if variant.leaky:
            table = table.replace({"split": {"copy": "train"}}).assign(source=np.arange(len(table)))
            table = table.drop(columns=SENTENCES, errors="ignore")
        rows = split_table(table)
        swept = sweep(rows.training, rows.test, plan, workers)

    experiment = source.design["experiment"] | {"augment": bool(variant.eda), "voters": None}
    design = source.design | {"experiment": experiment}
    scored = table.loc[table["split"] == "train", ["id", "label"]]
    _, result = conclude(name, design, swept, source.corpus, scored, source.labels()[1])
    write_result(result)


if __name__ == "__main__":
    run(main)
