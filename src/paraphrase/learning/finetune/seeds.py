"""Fine-tuning once per recipe and seed, as the counterpart of a sweep."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraphrase.learning.finetune import lower
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network
from paraphrase.learning.finetune.recipe import FineTuning, Recipe
from paraphrase.learning.finetune.training import finished_path, train
from paraphrase.learning.outcome import Outcome, Sweep
from paraphrase.models import cost
from paraphrase.models.device import has_gpu
from paraphrase.models.frozen import usable
from paraphrase.models.precision import resolve
from paraphrase.models.truncation import note_truncation
from paraphrase.progress import progress
from paraphrase.runtime import Workers

BYTES_PER_WEIGHT = 70  # Of a seed on a CPU, by the weights that it trains: 6 GB for a base model.
LEAST_BYTES = 4e9


class _Demand(NamedTuple):
    seed_seconds: float = 0
    seed_bytes: float = LEAST_BYTES
    pair_seconds: float = 0
    """For the lower states of one pair."""


def _demand(recipe: Recipe, lesson: Lesson) -> _Demand:
    """Loading the network also finds what is wrong with a recipe, before any is trained."""
    network, pairs = Network(recipe, 2), [*lesson.pairs, *lesson.test]
    tokens = note_truncation(network.lengths(pairs), network.max_tokens, "pair").mean()
    frozen = cost.weights_in(network.stack.layers[: network.cut]) if network.cut else 0
    trained = cost.weights_in(network.model) - frozen
    kept, held = map(len, lesson.split(recipe.held_out, 0))
    # A step is a pass forward and two back. Predictions take both orders.
    passes = recipe.epochs * (kept * (6 if recipe.consistency else 3) + 2 * held)
    return _Demand(
        cost.seconds(trained, tokens * (passes + 2 * len(lesson.test)), resolve(recipe.precision)),
        max(LEAST_BYTES, BYTES_PER_WEIGHT * trained),
        cost.seconds(frozen, 2 * tokens, recipe.frozen_precision),
    )


def _one_seed(checkpoints: Path, lesson: Lesson, task: tuple[Recipe, int]) -> Outcome:
    from safetensors.torch import save

    run = train(checkpoints, task[0], lesson, task[1])
    held_out = np.full((len(lesson.y), lesson.y.max() + 1), np.nan)
    held_out[run["held_rows"].numpy()] = run["held"].numpy()
    judged = held_out[-lesson.validation :]
    return Outcome(run["chosen"], judged, run["test"].numpy(), save(run["weights"]))


def fine_tune(tuning: FineTuning, lesson: Lesson, checkpoints: Path, workers: Workers) -> Sweep:
    """States, checkpoints and finished seeds are never deleted: they may have taken hours."""
    recipes, voters = tuning.recipes(), tuning.voters()
    waiting = {
        voter: name
        for voter, (name, seed) in voters.items()
        if not finished_path(checkpoints, recipes[name], lesson, seed).exists()
    }
    demands = {name: _demand(recipes[name], lesson) for name in dict.fromkeys(waiting.values())}
    parts = {
        path: (name, pairs)
        for name in demands
        for path, pairs in lower.parts(checkpoints, recipes[name], lesson).items()
        if not path.exists()
    }
    seconds = {v: demands[waiting[v]].seed_seconds if v in waiting else 0 for v in voters}
    order = sorted(voters, key=lambda voter: -seconds[voter])
    size = max((demand.seed_bytes for demand in demands.values()), default=LEAST_BYTES)

    if not workers.settings.scheduler:
        count = workers.settings.worker_count
        reading = [demands[name].pair_seconds * len(pairs) for name, pairs in parts.values()]
        expected = cost.side_by_side(reading, count(LEAST_BYTES))
        expected += cost.side_by_side([seconds[voter] for voter in order], count(size))
        cost.foretell(f"Fine-tuning {len(waiting)} model(s)", expected)

    workers.stop()
    tasks = [(recipes[name], path, pairs) for path, (name, pairs) in parts.items()]
    written = workers.map(lower.write, tasks, gpu=has_gpu(), worker_bytes=LEAST_BYTES)
    list(progress(written, "lower layers", unit="part", total=len(tasks)))
    workers.stop()
    seeds = [(recipes[voters[voter][0]], voters[voter][1]) for voter in order]
    work = partial(_one_seed, checkpoints, lesson)
    found = workers.map(work, seeds, gpu=has_gpu(), worker_bytes=size)
    outcomes = dict(zip(order, found, strict=True))

    signature = {}
    for name, recipe in recipes.items():
        frozen = f", over {usable(recipe.frozen_precision)}" * bool(recipe.top_layers)
        signature[f"fine-tuning precision {name}".strip()] = resolve(recipe.precision) + frozen
    y = lesson.y[-lesson.validation :]
    return Sweep(y, np.zeros_like(y), {v: outcomes[v] for v in voters}, signature=signature)
