"""The states of the frozen lower layers, kept on disk for every epoch, seed and recipe."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch

from paraphrase.digests import short_digest
from paraphrase.fingerprint import fingerprint
from paraphrase.learning.finetune.checkpoints import load, save
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network, States, both_orders
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.models.frozen import usable
from paraphrase.resources.hub import describe
from paraphrase.text.sentence import TextPairs

PART = 250


def parts(checkpoints: Path, recipe: Recipe, lesson: Lesson) -> dict[Path, TextPairs]:
    """The files that hold the states that a recipe needs, each with its pairs."""
    if not recipe.top_layers:
        return {}
    model = describe(recipe.model, recipe.revision), usable(recipe.frozen_precision)
    code = fingerprint(["paraphrase.learning.finetune.network"])
    folder = f"states-{short_digest([model, recipe.top_layers, recipe.max_tokens, code])}"
    ordered = (sorted(set(own), key=_length) for own in (lesson.pairs, lesson.test))
    found = (pairs[n : n + PART] for pairs in ordered for n in range(0, len(pairs), PART))
    return {checkpoints / folder / f"{short_digest(part)}.pt": part for part in found}


def _length(pair: tuple[str, str]) -> tuple[int, tuple[str, str]]:
    return -sum(map(len, pair)), pair


@lru_cache(1)
def _network(recipe: str) -> Network:
    return Network(Recipe.model_validate_json(recipe), 2)


def write(task: tuple[Recipe, Path, TextPairs]) -> None:
    recipe, path, pairs = task
    found = _network(recipe.model_dump_json()).lower_states(pairs)
    states = [found[pair] for pair in both_orders(pairs)]
    rows = torch.from_numpy(np.concatenate(states))
    save({"rows": rows, "lengths": list(map(len, states))}, path, writer=os.getpid())


def read(recipe: Recipe, files: dict[Path, TextPairs]) -> States:
    """Mapped from the disk, so that workers share them."""
    found: dict[tuple[str, str], np.ndarray] = {}
    for path, pairs in files.items():
        if not path.exists():  # On a cluster, another machine may have written it.
            write((recipe, path, pairs))
        saved = load(path, mmap=True)
        states = (own.numpy() for own in saved["rows"].split(saved["lengths"]))
        found.update(zip(both_orders(pairs), states, strict=True))
    _network.cache_clear()
    return found
