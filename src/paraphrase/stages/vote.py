"""Form one experiment's vote, set its predictions beside the test labels, and save its detector."""

import pickle
from typing import Any

import pandas as pd

from paraphrase.corpus.info import CorpusInfo
from paraphrase.detector.archive import write_detector
from paraphrase.detector.manifest import Manifest
from paraphrase.detector.scripts import main_scripts
from paraphrase.learning.experiment import Experiment
from paraphrase.learning.outcome import Sweep
from paraphrase.learning.vote import Vote
from paraphrase.results import Summary
from paraphrase.stages.common import (
    CORPUS_INFO,
    DETECTORS,
    EXPERIMENTS,
    ORIGINAL,
    PAIRS,
    TEST_LABELS,
    TRAIN_LABELS,
    read_json,
    ready,
    run,
)
from paraphrase.stages.conclusion import conclude
from paraphrase.stages.result_files import write_result

SCRIPT_SAMPLE = 2000


def _save_detector(
    summary: Summary, design: dict[str, Any], swept: Sweep, vote: Vote, corpus: CorpusInfo
) -> None:
    experiment = Experiment(**design["experiment"])
    train = pd.read_parquet(PAIRS[ORIGINAL]).query("split == 'train'")
    sample = train.iloc[:: 1 + len(train) // SCRIPT_SAMPLE]
    steps, families = design["steps"], design["families"]
    manifest = Manifest(
        experiment=summary.id,
        classes=corpus.classes,
        positive=corpus.positive,
        scripts=main_scripts([*sample["sentence1"], *sample["sentence2"]]),
        signature=summary.signature,
        symmetric=experiment.symmetric or bool(experiment.finetune),
        steps={step: about["settings"] for step, about in steps.items()},
        families={family: about["settings"] for family, about in families.items()},
        states={family: about["state"] for family, about in families.items()},
        typical=swept.typical,
        vote=vote,
        finetune=experiment.finetune.model_dump() if experiment.finetune else None,
    )
    files = [file for about in (*steps.values(), *families.values()) for file in about["files"]]
    members = {member: swept.outcomes[member].model for member in vote.members}
    write_detector(ready(DETECTORS / f"{summary.id}.zip"), manifest, members, swept.learners, files)


def main(name: str) -> None:
    design = read_json(EXPERIMENTS / name / "select/design.json")
    corpus = CorpusInfo(**read_json(CORPUS_INFO))
    with (EXPERIMENTS / name / "sweep.pickle").open("rb") as file:
        swept: Sweep = pickle.load(file)
    labels = map(pd.read_parquet, (TRAIN_LABELS, TEST_LABELS))
    vote, result = conclude(name, design, swept, corpus, *labels)
    _save_detector(result.summary, design, swept, vote, corpus)
    write_result(result)


if __name__ == "__main__":
    run(main)
