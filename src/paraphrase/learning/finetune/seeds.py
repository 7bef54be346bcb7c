"""Fine-tuning once per seed, as the counterpart of a sweep."""

import hashlib
import json
import shutil
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.outcome import Outcome
from paraphrase.models.precision import resolve
from paraphrase.resources.checksum import sha256
from paraphrase.resources.hub import describe, snapshot
from paraphrase.runtime import Workers
from paraphrase.text.sentence import TextPairs

TRAINING_CODE = (
    "paraphrase.learning.finetune.network",
    "paraphrase.learning.finetune.training",
    "paraphrase.models.deberta",
    "paraphrase.models.pair_model",
)


def _one_seed(
    recipe: Recipe, pairs: TextPairs, y: np.ndarray, test: TextPairs, folder: Path, seed: int
) -> Outcome:
    from safetensors.torch import save

    from paraphrase.learning.finetune.training import train

    run = train(snapshot(recipe.model, recipe.revision), recipe, pairs, y, test, seed, folder)
    held_out = np.full((len(y), y.max() + 1), np.nan)
    held_out[run["held_rows"].numpy()] = run["held"].numpy()
    return Outcome({"epoch": run["epoch"]}, held_out, run["test"].numpy(), save(run["weights"]))


def signature(recipe: Recipe) -> dict[str, str]:
    return {
        "fine-tuned model": describe(recipe.model, recipe.revision),
        "fine-tuning precision": resolve(recipe.precision),
    }


def run_folder(
    checkpoints: Path, recipe: Recipe, pairs: TextPairs, y: np.ndarray, test: TextPairs
) -> Path:
    """Named by all that shapes a seed's weights, so that no other run's are picked up."""
    code = [
        sha256(Path(module.origin))
        for name in TRAINING_CODE
        if (module := find_spec(name)) and module.origin
    ]
    settings = recipe.model_dump(exclude={"seeds"})
    inputs = json.dumps([settings, signature(recipe), code, pairs, y.tolist(), test])
    return checkpoints / hashlib.sha256(inputs.encode()).hexdigest()[:16]


def fine_tune(
    recipe: Recipe,
    pairs: TextPairs,
    y: np.ndarray,
    test: TextPairs,
    checkpoints: Path,
    workers: Workers,
) -> dict[str, Outcome]:
    """An outcome per seed, whose `model` is the trained weights in safetensors format."""
    folder = run_folder(checkpoints, recipe, pairs, y, test)
    # Finished seeds are kept, so that adding a seed, or a change elsewhere, retrains none.
    for earlier in set(checkpoints.glob("*")) - {folder}:
        shutil.rmtree(earlier)
    outcomes = workers.map(partial(_one_seed, recipe, pairs, y, test, folder), recipe.seeds)
    return {f"seed_{seed}": outcome for seed, outcome in zip(recipe.seeds, outcomes, strict=True)}
