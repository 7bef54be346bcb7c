"""Fine-tuning once per seed, as the counterpart of a sweep."""

from functools import partial
from pathlib import Path

import numpy as np

from paraphrase.digests import short_digest
from paraphrase.fingerprint import fingerprint
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.outcome import Outcome, Sweep
from paraphrase.models.device import has_gpu
from paraphrase.models.precision import resolve
from paraphrase.resources.hub import snapshot
from paraphrase.runtime import Workers

SEED_BYTES = 6e9  # What fine-tuning a base-sized model takes on a CPU.


def _one_seed(recipe: Recipe, lesson: Lesson, folder: Path, seed: int) -> Outcome:
    from safetensors.torch import save

    from paraphrase.learning.finetune.training import train

    run = train(snapshot(recipe.model, recipe.revision), recipe, lesson, seed, folder)
    held_out = np.full((len(lesson.y), lesson.y.max() + 1), np.nan)
    held_out[run["held_rows"].numpy()] = run["held"].numpy()
    judged = held_out[-lesson.validation :]
    return Outcome({"epoch": run["epoch"]}, judged, run["test"].numpy(), save(run["weights"]))


def run_folder(checkpoints: Path, recipe: Recipe, lesson: Lesson) -> Path:
    """Named by all that shapes a seed's weights, so that no other run's are picked up."""
    code = fingerprint(["paraphrase.learning.finetune.training"])
    settings = recipe.model_dump(exclude={"seeds"}) | {"precision": resolve(recipe.precision)}
    inputs = [settings, recipe.signature(), code, lesson._asdict() | {"y": lesson.y.tolist()}]
    return checkpoints / short_digest(inputs)


def fine_tune(recipe: Recipe, lesson: Lesson, checkpoints: Path, workers: Workers) -> Sweep:
    """Checkpoints and finished seeds are never deleted: they may have taken hours."""
    snapshot(recipe.model, recipe.revision)
    work = partial(_one_seed, recipe, lesson, run_folder(checkpoints, recipe, lesson))
    workers.stop()
    found = workers.map(work, recipe.seeds, gpu=has_gpu(), worker_bytes=SEED_BYTES)
    outcomes = {f"seed_{seed}": outcome for seed, outcome in zip(recipe.seeds, found, strict=True)}
    signature = {"fine-tuning precision": resolve(recipe.precision)}
    y = lesson.y[-lesson.validation :]
    return Sweep(y, np.zeros_like(y), outcomes, signature=signature)
