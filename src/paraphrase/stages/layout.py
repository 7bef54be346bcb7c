"""Where stages keep their files, relative to the pipeline's folder. dvc.yaml names the same."""

import json
from pathlib import Path
from typing import Any

DATA = Path("data")
PLAN = DATA / "plan"
CORPORA = DATA / "corpus"
AUGMENTED = DATA / "sentences/augmented"
PREPROCESSED = DATA / "sentences/preprocessed"
FEATURES = DATA / "features"
PRUNING = DATA / "pruning"
EXPERIMENTS = DATA / "experiments"
RESULTS = DATA / "results"
TRANSFER = RESULTS / "_transfer"  # No experiment can have this id.
DETECTORS = DATA / "detectors"
MISTAKES = DATA / "mistakes.html"
OUTPUTS = (PLAN, CORPORA, AUGMENTED.parent, FEATURES, PRUNING, EXPERIMENTS, RESULTS, DETECTORS)
"""DVC deletes what is in these before it writes them anew."""

CHECKPOINTS = DATA / "checkpoints"
OWN_STAGE = ("lexical", "semantic", "syntactic")
PER_EXPERIMENT = ("select", "sweep", "vote")


def plan_path(stage: str, experiment: str = "") -> Path:
    return PLAN / (experiment if stage in PER_EXPERIMENT else "") / f"{stage}.json"


def feature_stage(family: str) -> str:
    return family if family in OWN_STAGE else "other_features"


def features_path(family: str, key: str) -> Path:
    return FEATURES / feature_stage(family) / f"{family}-{key}.parquet"


def selected(experiment: str) -> Path:
    return EXPERIMENTS / experiment / "select"


def swept(experiment: str) -> Path:
    """This file only passes from one stage to the next. What users keep is the detector."""
    return EXPERIMENTS / experiment / "sweep.pickle"


def ready(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    ready(path).write_bytes(json.dumps(value, indent=1).encode())
