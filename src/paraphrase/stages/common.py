"""Where stages keep their files, relative to the pipeline's folder, and how a stage is run."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from paraphrase.errors import UserError

ORIGINAL, AUGMENTED = "original", "augmented"

DATA = Path("data")
INPUTS = DATA / "inputs"
PAIRS = {ORIGINAL: DATA / "corpus/pairs.parquet", AUGMENTED: DATA / "augmented.parquet"}
TRAIN_LABELS = DATA / "corpus/train_labels.parquet"
TEST_LABELS = DATA / "corpus/test_labels.parquet"
CORPUS_INFO = DATA / "corpus/info.json"
VETTED = DATA / "vetted"
FEATURES = DATA / "features"
IMPORTANCE = DATA / "pruning/importance.json"
SHAP = DATA / "pruning/shap.parquet"
EXPERIMENTS = DATA / "experiments"
CHECKPOINTS = DATA / "checkpoints"
RESULTS = DATA / "results"
DETECTORS = DATA / "detectors"
MISTAKES = DATA / "mistakes.html"
SENTENCES = DATA / "sentences"
OUTPUTS = (
    *(INPUTS, CORPUS_INFO.parent, VETTED, PAIRS[AUGMENTED], SENTENCES, FEATURES, SHAP.parent),
    *(EXPERIMENTS, CHECKPOINTS, RESULTS, DETECTORS, MISTAKES),
)
"""DVC deletes these before it writes them anew."""


def inputs_path(step: str, part: str = ORIGINAL) -> Path:
    """Whether a step is needed, and checksums of the files that its parameters name."""
    return INPUTS / part / f"{step}.json"


def store_path(step: str, part: str) -> Path:
    return SENTENCES / part / f"{step}.db"


def features_path(family: str, part: str) -> Path:
    return FEATURES / part / f"{family}.parquet"


def ready(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, value: Any) -> None:
    ready(path).write_bytes(json.dumps(value, indent=1).encode())


def skip(step: str, part: str, output: Path) -> bool:
    """If no experiment needs the step, leave a placeholder for DVC to record."""
    if read_json(inputs_path(step, part))["needed"]:
        return False
    ready(output).write_bytes(b"No experiment needs this.\n")
    return True


def describe(settings: Any, signature: dict[str, str]) -> dict[str, Any]:
    """How a step was set, which travels with its output into signatures and detectors."""
    return {
        "settings": settings.model_dump(mode="json"),
        "signature": signature,
        "files": [str(path) for path in settings.files()],
    }


def run(main: Callable[..., None]) -> None:
    try:
        main(*sys.argv[1:])
    except UserError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
