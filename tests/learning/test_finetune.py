import numpy as np
import pytest
import torch
from safetensors.torch import load
from scipy.special import softmax
from scipy.stats import entropy
from tiny_models import tiny_bart, tiny_classifier

from paraphrase.errors import UserError
from paraphrase.learning.criterion import Criterion
from paraphrase.learning.finetune import seeds, training
from paraphrase.learning.finetune.lesson import Lesson
from paraphrase.learning.finetune.network import Network
from paraphrase.learning.finetune.recipe import FineTuning, Recipe
from paraphrase.learning.finetune.seeds import fine_tune
from paraphrase.models import cost
from paraphrase.models.deberta import crop_relative_positions
from paraphrase.paramfile import validate

Y = np.arange(80) % 2
PAIRS = [(f"{'aaa' if label else 'zzz'} {n}", f"item {n % 7}") for n, label in enumerate(Y)]
QUICK = {"seeds": [1], "epochs": 1, "rate": 0.01, "precision": "float32"}
LESSON = Lesson(PAIRS, Y, PAIRS[:10])


def test_each_pair_is_seen_once_an_epoch_and_in_both_orders():
    lengths = np.random.default_rng(0).integers(5, 60, size=101)
    steps = training.schedule(lengths, Recipe(epochs=2, batch=8), seed=1)
    seen = [(int(row), bool(swap)) for step in steps for row, swap in zip(*step, strict=True)]
    assert sorted(seen) == [(row, swap) for row in range(101) for swap in (False, True)]


@pytest.mark.parametrize(
    "more", [{}, {"average": 0.75, "layer_decay": 0.8, "consistency": 1, "top_layers": 1}]
)
def test_a_resumed_run_equals_an_unbroken_one(tiny_model, tmp_path, monkeypatch, more):
    def train(folder):
        recipe = Recipe(model=tiny_model, **QUICK | {"epochs": 4, "batch": 8} | more)
        return training.train(LESSON, training.plan_run(tmp_path / folder, recipe, LESSON, 1))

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
    runs = [(Recipe(), lesson._replace(**{key: value})) for key, value in changes.items()]
    runs += [(Recipe(top_layers=2), lesson), (Recipe(), lesson)]
    assert len({training.plan_run(tmp_path, *run, 1).finished for run in runs}) == 6


def test_validation_pairs_choose_the_epoch_and_are_not_trained_on(tiny_model, tmp_path, workers):
    recipe = FineTuning(model=tiny_model, **QUICK)
    lessons = [Lesson(PAIRS, y, PAIRS[:4], 10) for y in (Y, np.r_[Y[:70], 1 - Y[70:]])]
    first, flipped = (fine_tune(recipe, lesson, tmp_path, workers) for lesson in lessons)
    assert (first.y.tolist(), first.outcomes["seed_1"].held_out.shape) == (Y[70:].tolist(), (10, 2))
    assert first.outcomes["seed_1"].model == flipped.outcomes["seed_1"].model


def test_checkpoints_survive_a_rate_that_is_changed_and_changed_back(
    tiny_model, tmp_path, workers, monkeypatch
):
    def run(rate):
        recipe = FineTuning(model=tiny_model, **QUICK | {"rate": rate})
        return (
            fine_tune(recipe, Lesson(PAIRS, Y, PAIRS[:4]), tmp_path, workers)
            .outcomes["seed_1"]
            .model
        )

    first = run(0.01)
    assert run(0.02) != first
    monkeypatch.delattr(training, "_fit")
    assert run(0.01) == first


@pytest.mark.parametrize("architecture", ["DebertaV2", "Bert", "Roberta", "DistilBert"])
def test_top_layers_on_stored_states_equal_the_whole_model(tmp_path, architecture):
    model = str(tiny_classifier(tmp_path, architecture))
    whole, top = (Network(Recipe(model=model, top_layers=n, **QUICK), 2) for n in (None, 1))
    pairs = [("a", "b"), ("A longer one.", "And its longer partner."), ("", "c")]
    top.below = top.lower_states(pairs)
    np.testing.assert_allclose(top.predict_proba(pairs), whole.predict_proba(pairs), atol=2e-3)
    trained = " ".join(top.trainable())
    assert ("layer.1." in trained, "classifier" in trained) == (True, True)
    assert ("layer.0." in trained, "embeddings" in trained) == (False, False)


def test_models_that_cannot_be_cut_are_refused(tiny_model, tmp_path):
    convolving = tiny_classifier(tmp_path / "conv", "DebertaV2", conv_kernel_size=3)
    for model, layers, cause in [
        (tiny_model, 2, "has 2 layers"),
        (tiny_bart(tmp_path / "bart"), 1, "no single stack"),
        (convolving, 1, "cannot run on stored states"),
    ]:
        with pytest.raises(UserError, match=cause):
            Network(Recipe(model=str(model), top_layers=layers), 2)


def test_lower_layers_read_once_for_all_seeds_and_recipes(
    wide_model, tmp_path, workers, monkeypatch
):
    recipe = QUICK | {"model": wide_model, "top_layers": 2, "frozen_precision": "int8"}

    def run(**keys):
        return fine_tune(FineTuning(**recipe | keys), LESSON, tmp_path, workers)

    first = run().outcomes["seed_1"]
    scorer = Network(Recipe(**recipe), 2)
    scorer.set_weights(load(first.model))
    scorer.below = scorer.lower_states(LESSON.test[:3])
    np.testing.assert_allclose(scorer.predict_proba(LESSON.test[:3]), first.test[:3], atol=1e-5)

    monkeypatch.delattr(Network, "lower_states")
    mixed = run(members={"slow": {"rate": 0.001, "seeds": [2]}, "same": None}).outcomes
    assert list(mixed) == ["slow_seed_2", "same_seed_1"]
    assert mixed["same_seed_1"].model == first.model != mixed["slow_seed_2"].model


def test_a_seed_that_two_members_share_is_trained_once(tiny_model, tmp_path, workers, monkeypatch):
    trained, train = [], seeds.train
    monkeypatch.setattr(seeds, "train", lambda *given: trained.append(given) or train(*given))
    tuning = FineTuning(model=tiny_model, **QUICK, members={"a": {"seeds": [1, 2]}, "b": {}})
    assert (len(fine_tune(tuning, LESSON, tmp_path, workers).outcomes), len(trained)) == (3, 2)


def test_members_start_from_the_section_but_not_from_another_models_revision():
    members = {"a": {"epochs": 1}, "b": {"model": "lab/other"}, "c": {"model": Recipe().model}}
    tuning = validate(FineTuning, {"revision": "v1", "epochs": 5, "members": members})
    assert [(r.epochs, r.revision) for r in tuning.recipes().values()] == [
        (1, "v1"),
        (5, None),
        (5, "v1"),
    ]
    assert FineTuning(**tuning.model_dump()) == tuning
    with pytest.raises(UserError, match=r"members\.a.*unknown key 'epoch'"):
        validate(FineTuning, {"members": {"a": {"epoch": 1}}})


def test_the_rate_falls_by_layer(wide_model):
    network = Network(Recipe(model=wide_model, rate=0.8, layer_decay=0.5), 2)
    rates = {p: group["lr"] for group in training.rate_groups(network) for p in group["params"]}
    expected = {"classifier": 0.8, "layer.2.": 0.8, "layer.1.": 0.4, "layer.0.": 0.2, "embed": 0.1}
    for part, rate in expected.items():
        assert {rates[p] for name, p in network.trainable().items() if part in name} == {rate}


def test_the_consistency_loss_is_the_mean_divergence_between_orders(tiny_model):
    network = Network(Recipe(model=tiny_model, consistency=3, precision="float32"), 3)
    pairs, y = PAIRS[:4], Y[:4]
    orders = (pairs, [pair[::-1] for pair in pairs])
    p, q = (softmax(network.logits(own).detach().numpy(), axis=1) for own in orders)
    fit = -np.log([p[range(4), y], q[range(4), y]]).mean()
    gap = np.mean([entropy(p, q, axis=1), entropy(q, p, axis=1)])
    assert gap > 1e-4
    assert training.loss(network, pairs, y).item() == pytest.approx(fit + 3 * gap, abs=1e-5)


def test_averaged_weights_are_the_mean_over_the_last_steps(tiny_model, tmp_path, monkeypatch):
    seen, step = [], torch.optim.AdamW.step

    def watched(optimizer):
        step(optimizer)
        seen.append(optimizer.param_groups[0]["params"][-1].detach().clone())

    monkeypatch.setattr(torch.optim.AdamW, "step", watched)
    recipe = Recipe(model=tiny_model, **QUICK | {"epochs": 2, "average": 0.3})
    found = training.train(LESSON, training.plan_run(tmp_path, recipe, LESSON, 1))
    found = found["weights"]["classifier.bias"]
    assert len(seen) == 10
    assert torch.allclose(found, torch.stack(seen[-3:]).mean(0), atol=1e-7)
    assert not torch.allclose(found, seen[-1], atol=1e-7)


def test_a_long_run_says_how_long_and_a_finished_one_does_not(
    tiny_model, tmp_path, workers, monkeypatch, capsys
):
    monkeypatch.setattr(cost, "_seconds_per_multiplication", lambda precision: 1e-4)
    monkeypatch.setenv("PARAPHRASE_DEVICE", "cpu")
    for waiting in (True, False):
        fine_tune(FineTuning(model=tiny_model, **QUICK), LESSON, tmp_path, workers)
        assert ("Fine-tuning 1 model(s) will take about" in capsys.readouterr().err) == waiting
    assert cost.side_by_side([5, 4, 3, 1], 2) == 7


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
