import os
import shutil

import numpy as np
import pytest
from tiny_models import tiny_bart

from paraphrase.errors import UserError
from paraphrase.features.entailment import Entailment
from paraphrase.text.sentence import Sentence

PAIRS = [("", ""), ("a " * 99, "b " * 99), *(("x" * (n % 5), f"text {n}") for n in range(40))]


@pytest.mark.parametrize("onednn", [True, False])
@pytest.mark.parametrize("precision", ["float32", "bfloat16", "int8"])
def test_no_bit_of_a_reading_depends_on_its_batch(wide_model, monkeypatch, onednn, precision):
    from paraphrase.models.cross_encoder import CrossEncoder

    if not onednn:
        monkeypatch.setattr("torch.backends.mkldnn.is_available", lambda: False)
    model = CrossEncoder(wide_model, None, precision)
    together = model.read(PAIRS, [1, -1])
    for part in (slice(None, None, -3), *(slice(n, n + 1) for n in range(5))):
        for alone, whole in zip(model.read(PAIRS[part], [1, -1]), together, strict=True):
            np.testing.assert_array_equal(alone, whole[part])


@pytest.mark.parametrize("onednn", [True, False])
def test_int8_is_close_to_float32_and_is_signed_as_what_ran(wide_model, monkeypatch, onednn):
    from paraphrase.models import int8
    from paraphrase.models.cross_encoder import CrossEncoder

    if not onednn:
        monkeypatch.setattr("torch.backends.mkldnn.is_available", lambda: False)
    exact, rounded = (
        CrossEncoder(wide_model, None, precision).read(PAIRS, [-1]).states
        for precision in ("float32", "int8")
    )
    assert np.abs(rounded - exact).mean() < 0.05 * exact.std()
    signed = Entailment(model=wide_model, precision="int8").signature()["entailment_precision"]
    assert (signed == "int8") == (rounded != exact).any() == int8.available()


def test_a_model_built_on_bart_gives_its_own_logits(tmp_path):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    family = Entailment(model=str(tiny_bart(tmp_path)), layers=[0, -1])
    texts = [("same", "same"), ("a[SEP]", "b"), ("abcdef", "g")]  # One spells the end token.
    found = family.score(
        [(Sentence(a, ""), Sentence(b, "")) for a, b in texts], {}, ascii_only=True
    )
    inputs = AutoTokenizer.from_pretrained(tmp_path)("same", "same", return_tensors="pt")
    logits = AutoModelForSequenceClassification.from_pretrained(tmp_path)(**inputs).logits
    assert found["nli_entailment_min"][0] == pytest.approx(logits[0, 1].item(), abs=1e-5)


def test_truncated_weights_are_named(tiny_model, tmp_path):
    from paraphrase.learning.finetune.network import Network
    from paraphrase.learning.finetune.recipe import Recipe
    from paraphrase.models.cross_encoder import CrossEncoder

    folder = shutil.copytree(tiny_model, tmp_path / "cut")
    os.truncate(folder / "model.safetensors", 9000)
    with pytest.raises(UserError, match="cut could not be loaded"):
        CrossEncoder(str(folder), None, "float32")
    with pytest.raises(UserError, match="cut could not be loaded"):
        Network(Recipe(model=str(folder)), 2)
