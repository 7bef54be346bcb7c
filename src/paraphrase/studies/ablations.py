"""One thing changed at a time, judged by cross-validation. No test pair is read."""

from collections.abc import Iterator
from contextlib import chdir
from copy import deepcopy
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import Field

from paraphrase.errors import UserError, nearest
from paraphrase.features.featurizer import as_pairs
from paraphrase.learning.experiment import ClassifierNames, ClassifierSettings
from paraphrase.learning.folds import Training
from paraphrase.learning.pruning import PruneSettings, importance, shap_values
from paraphrase.learning.sweep import Chooser, sweep
from paraphrase.learning.table import split_table
from paraphrase.learning.vote import form_vote
from paraphrase.paramfile import ParamFile
from paraphrase.progress import note, progress
from paraphrase.runtime import RuntimeSettings, Workers, start_workers
from paraphrase.settings import Settings
from paraphrase.stages.common import DATA, ready, run, write_json
from paraphrase.stages.conclusion import design_signature
from paraphrase.studies.source import Source

BASELINE = "unchanged"
Variants = Iterator[tuple[str, Training, Chooser | None]]


class Ablation(Settings):
    title: str
    pipeline: str
    experiment: str
    classifiers: ClassifierNames
    """They all vote."""

    settings: ClassifierSettings = Field(default_factory=dict)
    switches: list[str] = Field(default_factory=list)
    """Preprocessing switches to flip."""

    groups: dict[str, list[str]] = Field(default_factory=dict)
    """Features to leave out together; * stands for any text."""

    pruning: PruneSettings | None = None
    """With it, the experiment is also pruned inside each fold."""


def ablation_path(name: str) -> Path:
    return DATA / "ablations" / name / "right.parquet"


def _preprocessed(source: Source, preprocess: dict[str, Any]) -> pd.DataFrame:
    with chdir(source.root):  # Its parameters name files relative to its folder.
        return source.featurizer(preprocess).transform(as_pairs(source.training_pairs))


def _switched(source: Source, switches: list[str], base: Training, workers: Workers) -> Variants:
    preprocess = source.design["steps"]["text"]["settings"]
    section = {"en": "english", "hi": "hindi"}[preprocess["language"]]
    known = [key for key, value in preprocess[section].items() if isinstance(value, bool)]
    changed = {}
    for switch in switches:
        if switch not in known:
            raise UserError(f"switches: '{switch}' is not known. {nearest(switch, known)}")
        settings = deepcopy(preprocess)
        settings[section][switch] = on = not preprocess[section][switch]
        changed[f"{switch} {'on' if on else 'off'}"] = settings
    tables = workers.map(partial(_preprocessed, source), changed.values())
    found = list(progress(tables, "features", unit="variant", total=len(changed)))
    for name, table in zip(changed, found, strict=True):
        yield name, replace(base, table=table[base.table.columns]), None


def _without(groups: dict[str, list[str]], base: Training) -> Variants:
    for name, patterns in groups.items():
        dropped = [c for c in base.table if any(fnmatchcase(c, p) for p in patterns)]
        if len(dropped) in (0, base.table.shape[1]):
            raise UserError(f"groups.{name} must match some of the features, and not all.")
        yield f"without {name}", replace(base, table=base.table.drop(columns=dropped)), None


def _unpruned(families: list[list[str]], settings: PruneSettings, fold: Training) -> list[str]:
    pruned = set()
    for features in families:
        table = fold.table[[feature for feature in features if feature in fold.table]]
        if len(table.columns):
            found = importance(table, shap_values(table, fold.y, settings))
            pruned |= {feature for feature, value in found.items() if value <= 0}
    return [column for column in fold.table if column not in pruned]


def _variants(ablation: Ablation, source: Source, workers: Workers) -> Variants:
    base = split_table(source.table).training
    if not base.original.all() or source.plan.finetune:
        raise UserError("An ablation needs an experiment with features and no augmentation.")
    yield BASELINE, base, None
    yield from _without(ablation.groups, base)
    yield from _switched(source, ablation.switches, base, workers)
    if ablation.pruning:
        families = [about["features"] for about in source.design["families"].values()]
        yield "pruned in each fold", base, partial(_unpruned, families, ablation.pruning)


def main(name: str) -> None:
    params = ParamFile()
    ablation = params.section(f"ablations.{name}", Ablation)
    source = Source(ablation.pipeline, ablation.experiment)
    plan = source.replanned(
        classifiers={c: ablation.settings.get(c, {}) for c in ablation.classifiers}
    )
    right = {}
    with start_workers(params.section("runtime", RuntimeSettings)) as workers:
        for variant, training, choose in list(_variants(ablation, source, workers)):
            note(f"{name}: {variant}")
            swept = sweep(training, None, plan, workers, choose)
            held_out = {model: outcome.held_out for model, outcome in swept.outcomes.items()}
            _, voted = form_vote(held_out, swept.y, swept.folds, list(held_out))
            right[variant] = voted.argmax(axis=1) == swept.y
    pd.DataFrame(right).to_parquet(ready(ablation_path(name)))
    about = {"folds": plan.folds, "signature": design_signature(source.design, source.corpus)}
    write_json(ablation_path(name).with_name("about.json"), about | ablation.model_dump())


if __name__ == "__main__":
    run(main)
