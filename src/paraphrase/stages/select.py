"""Write one experiment's table and plan. The sweep reruns only if one of the two changes."""

import json
from typing import Any

import numpy as np
import pandas as pd

from paraphrase.corpus.sentences import sentence_numbers
from paraphrase.errors import UserError
from paraphrase.features.table import settle_order
from paraphrase.learning.experiment import Experiment, SweepPlan, SweepSettings
from paraphrase.learning.table import PLACING, SENTENCES, copy_rows
from paraphrase.paramfile import ParamFile
from paraphrase.stages.common import (
    AUGMENTED,
    EXPERIMENTS,
    IMPORTANCE,
    ORIGINAL,
    PAIRS,
    TRAIN_LABELS,
    features_path,
    read_json,
    ready,
    run,
    write_json,
)
from paraphrase.stages.store import Store


def _rows(experiment: Experiment, pairs: pd.DataFrame) -> pd.DataFrame:
    """The placing columns of the training pairs, the test pairs and then any copies."""
    train = pd.read_parquet(TRAIN_LABELS)
    train = train.assign(split="train", source=np.arange(len(train)))[PLACING]
    if experiment.group_folds:
        train[SENTENCES] = sentence_numbers(pairs[pairs["split"] == "train"])
    parts = [train, pairs.loc[pairs["split"] == "test", ["split", "id"]]]
    if experiment.augment:
        parts.append(copy_rows(pd.read_parquet(PAIRS[AUGMENTED]), train))
    return pd.concat(parts, ignore_index=True)


def _features(experiment: Experiment, dropped: list[str]) -> pd.DataFrame:
    def read(family: str) -> pd.DataFrame:
        parts = [ORIGINAL, AUGMENTED] if experiment.augment else [ORIGINAL]
        tables = [pd.read_parquet(features_path(family, part)) for part in parts]
        return pd.concat(tables, ignore_index=True).drop(columns=["split", "id"])

    table = pd.concat([read(family) for family in experiment.families], axis=1)
    table = settle_order(table, symmetric=experiment.symmetric)
    return table.loc[:, ~table.columns.isin(dropped)]


def _pruned(experiment: Experiment) -> list[str]:
    importance = read_json(IMPORTANCE) if experiment.prune else {}
    return [
        feature
        for family in experiment.families
        for feature, value in importance.get(family, {}).items()
        if value <= experiment.prune_threshold
    ]


def main(name: str) -> None:
    params = ParamFile()
    experiment = params.section(f"experiments.{name}", Experiment)
    shared = params.section("sweep", SweepSettings)
    pairs, texts = pd.read_parquet(PAIRS[ORIGINAL]), Store("text", ORIGINAL)
    families: dict[str, Any] = {
        family: read_json(features_path(family, ORIGINAL).with_suffix(".json"))
        for family in experiment.families
    }
    pruned = _pruned(experiment)
    learned = {feature for about in families.values() for feature in about["learned"]}

    if experiment.finetune:
        raw = pairs[["sentence1", "sentence2"]]
        table = raw.map(lambda text: json.loads(texts.get(text))["surface"])
    else:
        dropped = pruned + experiment.leave_out
        table = _features(experiment, dropped)
        cached = {feature for about in families.values() for feature in about["features"]}
        if not (cached | learned) - set(dropped):
            raise UserError(
                f"experiments.{name}: pruning at {experiment.prune_threshold} leaves no feature. "
                "Lower `prune_threshold`, or turn `prune` off."
            )

    folder = EXPERIMENTS / name / "select"
    pd.concat([_rows(experiment, pairs), table], axis=1).to_parquet(ready(folder / "table.parquet"))
    plan = SweepPlan(
        seed=params.seed,
        folds=shared.folds,
        classifiers=experiment.classifier_settings(shared),
        learned={f: about["settings"] for f, about in families.items() if about["learned"]},
        leave_out=sorted(learned.intersection(experiment.leave_out)),
        finetune=experiment.finetune,
    )
    write_json(folder / "plan.json", plan.model_dump())
    steps = {"text": texts.about}
    for about in families.values():
        steps |= about.pop("steps")
    design = {"experiment": experiment.model_dump(), "seed": plan.seed, "pruned": pruned}
    write_json(folder / "design.json", {**design, "families": families, "steps": steps})


if __name__ == "__main__":
    run(main)
