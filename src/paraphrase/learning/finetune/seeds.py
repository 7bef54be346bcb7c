"""Fine-tuning once per seed, as the counterpart of a sweep."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.outcome import Outcome
from paraphrase.models.precision import resolve
from paraphrase.progress import note
from paraphrase.resources.hub import describe, snapshot
from paraphrase.runtime import Workers

TextPairs = Sequence[tuple[str, str]]


def _one_seed(
    recipe: Recipe, pairs: TextPairs, y: np.ndarray, test: TextPairs, folder: Path, seed: int
) -> Outcome:
    from safetensors.torch import save

    from paraphrase.learning.finetune.training import train

    run = train(snapshot(recipe.model, recipe.revision), recipe, pairs, y, test, seed, folder)
    held_out = np.full((len(y), y.max() + 1), np.nan)
    held_out[run["held_rows"].numpy()] = run["held"].numpy()
    return Outcome({"epoch": run["epoch"]}, held_out, run["test"].numpy(), save(run["weights"]))


def _note_truncation(model: Path, recipe: Recipe, pairs: TextPairs) -> None:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model)
    limit = min(recipe.max_tokens, tokenizer.model_max_length)
    encoded = tokenizer([a for a, _ in pairs], [b for _, b in pairs], verbose=False)
    if count := sum(len(ids) > limit for ids in encoded["input_ids"]):
        note(f"{count:,} of {len(pairs):,} pairs are truncated to {limit} tokens.")


def signature(recipe: Recipe) -> dict[str, str]:
    return {
        "fine-tuned model": describe(recipe.model, recipe.revision),
        "fine-tuning precision": resolve(recipe.precision),
    }


def run_folder(
    checkpoints: Path, recipe: Recipe, pairs: TextPairs, y: np.ndarray, test: TextPairs
) -> Path:
    """Named by the run's inputs, so that a checkpoint is never resumed with others."""
    inputs = json.dumps([recipe.model_dump(exclude={"seeds"}), pairs, y.tolist(), test])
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
    _note_truncation(snapshot(recipe.model, recipe.revision), recipe, [*pairs, *test])
    folder = run_folder(checkpoints, recipe, pairs, y, test)
    outcomes = workers.map(partial(_one_seed, recipe, pairs, y, test, folder), recipe.seeds)
    return {f"seed_{seed}": outcome for seed, outcome in zip(recipe.seeds, outcomes, strict=True)}
