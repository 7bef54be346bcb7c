"""Fine-tuning once per recipe and seed, as the counterpart of a sweep."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from paraphrase.learning.finetune import lower
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network
from paraphrase.learning.finetune.recipe import FineTuning, Recipe
from paraphrase.learning.finetune.training import Run, plan_run, rate_groups, train
from paraphrase.learning.outcome import Outcome, Sweep
from paraphrase.models import cost
from paraphrase.models.device import has_gpu
from paraphrase.models.frozen import usable
from paraphrase.models.precision import resolve
from paraphrase.models.truncation import note_truncation
from paraphrase.progress import progress
from paraphrase.runtime import Workers

# What a seed takes on a CPU: for each weight that it trains, and each unit of a batch's states.
BYTES_PER_WEIGHT, BYTES_PER_UNIT = 50, 150
LEAST_BYTES = 4e9


class _Demand(NamedTuple):
    seed_seconds: float = 0
    seed_bytes: float = LEAST_BYTES
    pair_seconds: float = 0
    """For the lower states of one pair."""


def _demand(recipe: Recipe, lesson: Lesson) -> _Demand:
    """Loading the network also finds what is wrong with a recipe, before any is trained."""
    network, pairs = Network(recipe, 2), [*lesson.pairs, *lesson.test]
    rate_groups(network)
    lengths = note_truncation(network.lengths(pairs), network.max_tokens, "pair")
    frozen = cost.weights_in(network.stack.layers[: network.cut]) if network.cut else 0
    trained, config = cost.weights_in(network.model) - frozen, network.model.config
    kept, held = map(len, lesson.split(recipe.held_out, 0))
    orders = 2 if recipe.consistency else 1
    # A step is a pass forward and two back. Predictions take both orders.
    passes = recipe.epochs * (3 * orders * kept + 2 * held) + 2 * len(lesson.test)
    units = (config.num_hidden_layers - network.cut) * config.hidden_size * lengths.max()
    size = BYTES_PER_WEIGHT * trained + BYTES_PER_UNIT * orders * recipe.batch * units
    return _Demand(
        cost.seconds(trained, lengths.mean() * passes, resolve(recipe.precision)),
        max(LEAST_BYTES, size),
        cost.seconds(frozen, 2 * lengths.mean(), recipe.frozen_precision),
    )


def _one_seed(lesson: Lesson, run: Run) -> Outcome:
    from safetensors.torch import save

    found = train(lesson, run)
    held_out = np.full((len(lesson.y), lesson.y.max() + 1), np.nan)
    held_out[found["held_rows"].numpy()] = found["held"].numpy()
    judged = held_out[-lesson.validation :]
    return Outcome(found["chosen"], judged, found["test"].numpy(), save(found["weights"]))


def _train_all(runs: list[Run], lesson: Lesson, workers: Workers) -> dict[Path, Outcome]:
    """The lower states first, and then the seeds, the longest first."""
    demands = dict.fromkeys((run.finished.parent for run in runs), _Demand())
    waiting = [run for run in runs if not run.finished.exists()]
    for folder, run in {run.finished.parent: run for run in waiting}.items():
        demands[folder] = _demand(run.recipe, lesson)
    parts = {path: run for run in waiting for path in run.parts if not path.exists()}
    seconds = {run.finished: demands[run.finished.parent].seed_seconds for run in waiting}
    size = max(demand.seed_bytes for demand in demands.values())

    if not workers.settings.scheduler:
        count = workers.settings.worker_count
        lows = [demands[r.finished.parent].pair_seconds * len(r.parts[p]) for p, r in parts.items()]
        expected = cost.side_by_side(lows, count(LEAST_BYTES))
        expected += cost.side_by_side(sorted(seconds.values(), reverse=True), count(size))
        cost.foretell(f"Fine-tuning {len(waiting)} model(s)", expected)

    workers.stop()
    tasks = [(run.recipe, path, run.parts[path]) for path, run in parts.items()]
    written = workers.map(lower.write, tasks, gpu=has_gpu(), worker_bytes=LEAST_BYTES)
    list(progress(written, "lower layers", unit="part", total=len(tasks)))
    workers.stop()
    runs = sorted(runs, key=lambda run: -seconds.get(run.finished, 0))
    found = workers.map(partial(_one_seed, lesson), runs, gpu=has_gpu(), worker_bytes=size)
    return {run.finished: outcome for run, outcome in zip(runs, found, strict=True)}


def fine_tune(tuning: FineTuning, lesson: Lesson, checkpoints: Path, workers: Workers) -> Sweep:
    """States, checkpoints and finished seeds are never deleted: they may have taken hours."""
    recipes = tuning.recipes()
    runs = {
        voter: plan_run(checkpoints, recipes[name], lesson, seed)
        for voter, (name, seed) in tuning.voters().items()
    }
    found = _train_all([*{run.finished: run for run in runs.values()}.values()], lesson, workers)
    signature = {}
    for name, recipe in recipes.items():
        frozen = f", over {usable(recipe.frozen_precision)}" * bool(recipe.top_layers)
        signature[f"fine-tuning precision {name}".strip()] = resolve(recipe.precision) + frozen
    y = lesson.y[-lesson.validation :]
    outcomes = {voter: found[run.finished] for voter, run in runs.items()}
    return Sweep(y, np.zeros_like(y), outcomes, signature=signature)
