"""One seed's training run, which resumes from its last checkpoint."""

from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import get_linear_schedule_with_warmup

from paraphrase.digests import short_digest
from paraphrase.fingerprint import fingerprint
from paraphrase.learning.finetune import lower
from paraphrase.learning.finetune.checkpoints import load, save
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network, both_orders
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.models.frozen import usable
from paraphrase.models.precision import resolve
from paraphrase.progress import progress
from paraphrase.resources.hub import describe
from paraphrase.text.sentence import TextPairs

CHECKPOINT_STEPS = 60
WARMUP_SHARE = 0.1
SORTED_BATCHES = 32  # Pairs are sorted by length within this many batches, to spare padding.


class Step(NamedTuple):
    rows: np.ndarray
    swapped: np.ndarray


def schedule(lengths: np.ndarray, recipe: Recipe, seed: int) -> list[Step]:
    """Every batch of the run. Each pair's sentences change places from one epoch to the next."""
    rng = np.random.default_rng(seed)
    swapped = rng.random(len(lengths)) < 0.5
    steps: list[Step] = []
    for _ in range(recipe.epochs):
        shuffled = rng.permutation(len(lengths))
        pools = np.arange(len(lengths)) // (SORTED_BATCHES * recipe.batch)
        ordered = shuffled[np.lexsort((lengths[shuffled], pools))]
        batches = np.split(ordered, range(recipe.batch, len(ordered), recipe.batch))
        steps += [Step(batches[i], swapped[batches[i]]) for i in rng.permutation(len(batches))]
        swapped = ~swapped
    return steps


def loss(network: Network, pairs: TextPairs, y: np.ndarray) -> Any:
    """Cross-entropy, and with `consistency` the two orders' mean KL divergence from each other."""
    weight = network.recipe.consistency
    logs = network.logits(both_orders(pairs) if weight else pairs).log_softmax(1)
    labels = torch.tensor(np.resize(y, len(logs))).to(logs.device)
    found = torch.nn.functional.nll_loss(logs, labels)
    if not weight:
        return found
    one, other = logs.chunk(2)
    return found + weight * ((one.exp() - other.exp()) * (one - other)).sum(1).mean() / 2


def rate_groups(network: Network) -> list[dict[str, Any]]:
    recipe, parameters = network.recipe, list(network.trainable().values())
    if recipe.layer_decay == 1:
        return [{"params": parameters, "lr": recipe.rate}]
    heights, top = network.stack.heights(), len(network.stack.layers)
    return [
        {"params": [p], "lr": recipe.rate * recipe.layer_decay ** (top - heights[p])}
        for p in parameters
    ]


def _fit(network: Network, lesson: Lesson, seed: int, checkpoint: Path) -> dict[str, Any]:
    """Train, and keep the epoch that does best on a held-out part of the pairs, or the average."""
    recipe, pairs, y = network.recipe, lesson.pairs, lesson.y
    kept, held = lesson.split(recipe.held_out, seed)
    steps = schedule(network.lengths([pairs[i] for i in kept]), recipe, seed)
    trainable, unaveraged = network.trainable(), len(steps) - ceil(recipe.average * len(steps))
    optimizer = torch.optim.AdamW(rate_groups(network), fused=True)
    rates = get_linear_schedule_with_warmup(optimizer, int(WARMUP_SHARE * len(steps)), len(steps))

    def judged() -> Any:
        return torch.from_numpy(network.predict_proba([pairs[i] for i in held]))

    done, best = 0, {"epochs": [], "held_rows": torch.from_numpy(held)}
    if checkpoint.exists():
        saved = load(checkpoint)
        done, best = saved["done"], saved["best"]
        network.set_weights(saved.pop("weights"))
        optimizer.load_state_dict(saved.pop("optimizer"))
        rates.load_state_dict(saved["rates"])

    for step in progress(steps[done:], f"seed {seed}", unit="step", total=len(steps), initial=done):
        # Dropout follows from the step's number, so a resumed run equals an unbroken one.
        torch.manual_seed(seed * len(steps) + done)
        network.model.train()
        rows = kept[step.rows]
        batch = [
            (pairs[row][1], pairs[row][0]) if swap else pairs[row]
            for row, swap in zip(rows, step.swapped, strict=True)
        ]
        loss(network, batch, y[rows]).backward()
        torch.nn.utils.clip_grad_norm_(trainable.values(), 1.0)
        optimizer.step()
        rates.step()
        optimizer.zero_grad()
        done += 1

        if done == unaveraged + 1:
            best["weights"] = network.weights()
        elif done > unaveraged:
            for name, mean in best["weights"].items():
                mean.lerp_(trainable[name].detach().cpu(), 1 / (done - unaveraged))
        if done % (len(steps) // recipe.epochs) == 0:
            best["epochs"].append(judged())
            scores = [lesson.criterion.of(found.numpy(), y[held]) for found in best["epochs"]]
            if scores[-1] == max(scores) and not recipe.average:
                best["chosen"], best["weights"] = {"epoch": len(scores)}, network.weights()
                best["held"] = best["epochs"][-1]
        if done % CHECKPOINT_STEPS == 0 or done == len(steps):
            state = {"optimizer": optimizer.state_dict(), "rates": rates.state_dict()}
            save({"done": done, "best": best, "weights": network.weights(), **state}, checkpoint)
    network.set_weights(best["weights"])
    return best | {"chosen": {}, "held": judged()} if recipe.average else best


class Run(NamedTuple):
    """One seed's work. Its files are named before it starts, by the code that is then loaded."""

    recipe: Recipe
    seed: int
    finished: Path
    parts: dict[Path, TextPairs]


def plan_run(checkpoints: Path, recipe: Recipe, lesson: Lesson, seed: int) -> Run:
    """Its file is named by all that shapes the weights, so that no other run's are picked up."""
    settings = recipe.model_dump(exclude={"seeds"}) | {
        "model": describe(recipe.model, recipe.revision),
        "revision": None,
        "precision": resolve(recipe.precision),
        "frozen_precision": recipe.top_layers and usable(recipe.frozen_precision),
    }
    inputs = [settings, fingerprint([__name__]), lesson._asdict() | {"y": lesson.y.tolist()}]
    finished = checkpoints / short_digest(inputs) / f"seed-{seed}.pt"
    return Run(recipe, seed, finished, lower.parts(checkpoints, recipe, lesson))


def train(lesson: Lesson, run: Run) -> dict[str, Any]:
    """Train one seed, or pick it up.

    Gives the `weights`, how they were `chosen`, and the class probabilities of the `test` pairs
    and of those at `held_rows`: `held` under those weights, and `epochs` after each.
    """
    checkpoint = run.finished.with_stem(f"{run.finished.stem}-checkpoint")
    if not run.finished.exists():
        below = lower.read(run.recipe, run.parts)
        torch.manual_seed(run.seed)
        network = Network(run.recipe, int(lesson.y.max()) + 1)
        network.below = below
        best = _fit(network, lesson, run.seed, checkpoint)
        save({**best, "test": torch.from_numpy(network.predict_proba(lesson.test))}, run.finished)
        checkpoint.unlink()
    return load(run.finished)
