from pathlib import Path

import numpy as np
import pytest
import torch

from paraphrase.learning.criterion import Criterion
from paraphrase.learning.finetune import training
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network
from paraphrase.learning.finetune.recipe import Recipe
from paraphrase.learning.finetune.seeds import fine_tune, run_folder
from paraphrase.models.deberta import crop_relative_positions

Y = np.arange(80) % 2
PAIRS = [(f"{'aaa' if label else 'zzz'} {n}", f"item {n % 7}") for n, label in enumerate(Y)]
RECIPE = Recipe(epochs=4, rate=0.01, batch=8, precision="float32")


def test_each_pair_is_seen_once_an_epoch_and_in_both_orders():
    lengths = np.random.default_rng(0).integers(5, 60, size=101)
    steps = training.schedule(lengths, Recipe(epochs=2, batch=8), seed=1)
    seen = [(int(row), bool(swap)) for step in steps for row, swap in zip(*step, strict=True)]
    assert sorted(seen) == [(row, swap) for row in range(101) for swap in (False, True)]


def test_a_resumed_run_equals_an_unbroken_one(tiny_model, tmp_path, monkeypatch):
    def train(folder):
        return training.train(
            Path(tiny_model), RECIPE, Lesson(PAIRS, Y, PAIRS[:10]), 1, tmp_path / folder
        )

    monkeypatch.setattr(training, "CHECKPOINT_STEPS", 7)
    whole = train("whole")
    assert whole["test"].argmax(1).tolist() == Y[:10].tolist()
    assert len(whole["held_rows"]) == 8

    logits, calls = Network.logits, []

    def counted(network, pairs):
        calls.append(network.model.training)
        if sum(calls) == 17:
            calls.append(True)
            raise KeyboardInterrupt
        return logits(network, pairs)

    monkeypatch.setattr(Network, "logits", counted)
    with pytest.raises(KeyboardInterrupt):
        train("broken")
    assert torch.equal(train("broken")["test"], whole["test"])
    assert sum(calls) - 18 == 36 - 14  # It went on from step 14 of 36.


def test_checkpoints_of_other_inputs_are_not_resumed(tmp_path):
    lesson = Lesson(PAIRS, Y, PAIRS)
    changes = {"y": 1 - Y, "pairs": PAIRS[::-1], "validation": 9, "criterion": Criterion("f1")}
    runs = [(RECIPE, lesson._replace(**{key: value})) for key, value in changes.items()]
    runs += [(RECIPE, lesson), (Recipe(), lesson)]
    assert len({run_folder(tmp_path, *run) for run in runs}) == 6


def test_validation_pairs_choose_the_epoch_and_are_not_trained_on(tiny_model, tmp_path, workers):
    recipe = Recipe(model=tiny_model, seeds=[1], epochs=1, rate=0.01, precision="float32")
    lessons = [Lesson(PAIRS, y, PAIRS[:4], 10) for y in (Y, np.r_[Y[:70], 1 - Y[70:]])]
    first, flipped = (fine_tune(recipe, lesson, tmp_path, workers) for lesson in lessons)
    assert (first.y.tolist(), first.outcomes["seed_1"].held_out.shape) == (Y[70:].tolist(), (10, 2))
    assert first.outcomes["seed_1"].model == flipped.outcomes["seed_1"].model


def test_checkpoints_survive_a_rate_that_is_changed_and_changed_back(
    tiny_model, tmp_path, workers, monkeypatch
):
    def run(rate):
        recipe = Recipe(model=tiny_model, seeds=[1], epochs=1, rate=rate, precision="float32")
        return (
            fine_tune(recipe, Lesson(PAIRS, Y, PAIRS[:4]), tmp_path, workers)
            .outcomes["seed_1"]
            .model
        )

    first = run(0.01)
    assert run(0.02) != first
    monkeypatch.delattr(training, "_fit")
    assert run(0.01) == first


@pytest.mark.parametrize("length", [3, 20, 60, 120])
def test_cropping_relative_positions_changes_no_value(length):
    from transformers import DebertaV2Config, DebertaV2Model

    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50, hidden_size=16, intermediate_size=16, num_hidden_layers=2,
        num_attention_heads=2, relative_attention=True, position_buckets=32, share_att_key=True,
        max_position_embeddings=128, pos_att_type=["p2c", "c2p"], initializer_range=0.5,
    )  # fmt: skip
    model, tokens = DebertaV2Model(config).eval(), torch.randint(50, (2, length))
    plain = model(tokens).last_hidden_state
    crop_relative_positions(model)
    assert torch.allclose(model(tokens).last_hidden_state, plain, atol=1e-5)
