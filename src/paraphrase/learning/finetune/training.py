"""One seed's training run, which resumes from its last checkpoint."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from transformers import get_linear_schedule_with_warmup

from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.models.truncation import note_truncation
from paraphrase.progress import progress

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


def _save(state: dict[str, Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def _fit(network: Network, lesson: Lesson, seed: int, checkpoint: Path) -> dict[str, Any]:
    """Train, and keep the epoch that does best on a held-out part of the pairs."""
    recipe, pairs, y = network.recipe, lesson.pairs, lesson.y
    kept, held = lesson.split(recipe.held_out, seed)
    steps = schedule(network.lengths([pairs[i] for i in kept]), recipe, seed)
    parameters = list(network.trainable().values())
    optimizer = torch.optim.AdamW(parameters, lr=recipe.rate, fused=True)
    rates = get_linear_schedule_with_warmup(optimizer, int(WARMUP_SHARE * len(steps)), len(steps))

    done, best = 0, {"scores": [], "held_rows": torch.from_numpy(held)}
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True, map_location="cpu")
        done, best = saved["done"], saved["best"]
        network.set_weights(saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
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
        logits = network.logits(batch)
        torch.nn.functional.cross_entropy(
            logits, torch.tensor(y[rows]).to(logits.device)
        ).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        rates.step()
        optimizer.zero_grad()
        done += 1

        if done % (len(steps) // recipe.epochs) == 0:
            found = network.predict_proba([pairs[i] for i in held])
            best["scores"].append(lesson.criterion.of(found, y[held]))
            if best["scores"][-1] == max(best["scores"]):
                best["epoch"] = len(best["scores"])
                best["weights"] = network.weights()
                best["held"] = torch.from_numpy(found)
        if done % CHECKPOINT_STEPS == 0 or done == len(steps):
            state = {"optimizer": optimizer.state_dict(), "rates": rates.state_dict()}
            _save({"done": done, "best": best, "weights": network.weights(), **state}, checkpoint)
    return best


def train(model: Path, recipe: Recipe, lesson: Lesson, seed: int, folder: Path) -> dict[str, Any]:
    """Train one seed with checkpoints in `folder`, or pick it up there.

    Gives the chosen `epoch`, its `weights`, each epoch's held-out `scores`, and the class
    probabilities `held` (for the pairs at `held_rows`) and `test`.
    """
    finished, checkpoint = folder / f"seed-{seed}.pt", folder / f"seed-{seed}-checkpoint.pt"
    if not finished.exists():
        torch.manual_seed(seed)
        network = Network(model, recipe, int(lesson.y.max()) + 1)
        note_truncation(network.lengths([*lesson.pairs, *lesson.test]), network.max_tokens, "pair")
        best = _fit(network, lesson, seed, checkpoint)
        network.set_weights(best["weights"])
        _save({**best, "test": torch.from_numpy(network.predict_proba(lesson.test))}, finished)
        checkpoint.unlink()
    return dict(torch.load(finished, weights_only=True, map_location="cpu"))
