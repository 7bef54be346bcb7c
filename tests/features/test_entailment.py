import numpy as np
import pandas as pd
import pytest
from tiny_models import LABELS, tiny_cross_encoder, tiny_encoder

from paraphrase.errors import UserError
from paraphrase.features.entailment import Entailment
from paraphrase.text.sentence import Sentence

TEXTS = [("The kettle boiled.", "Water was heated!"), ("", "No"), ("word " * 40, "Short.")]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return str(tiny_cross_encoder(tmp_path_factory.mktemp("nli")))


def score(family, texts):
    pairs = [(Sentence(a, ""), Sentence(b, "")) for a, b in texts]
    return pd.DataFrame(family.score(pairs, {}, ascii_only=True))


def test_values_equal_the_plain_model_pair_by_pair(model):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model)
    plain = AutoModelForSequenceClassification.from_pretrained(model).requires_grad_(False)
    table = score(Entailment(model=model, layers=[1], pooling=["max", "first", "mean"]), TEXTS)
    assert set(table.dtypes) == {np.dtype(np.float32)}
    for (a, b), (_, row) in zip(TEXTS, table.iterrows(), strict=True):
        orders = (
            tokenizer([x], [y], truncation=True, return_tensors="pt") for x, y in [(a, b), (b, a)]
        )
        outputs = [plain(**inputs, output_hidden_states=True) for inputs in orders]
        for n, label in enumerate(LABELS):
            logits = sorted(float(output.logits[0, n]) for output in outputs)
            assert [row[f"nli_{label}_min"], row[f"nli_{label}_max"]] == pytest.approx(
                logits, abs=1e-4
            )
        states = [output.hidden_states[1][0].numpy() for output in outputs]
        expected = np.mean([[*s.max(axis=0), *s[0], *s.mean(axis=0)] for s in states], axis=0)
        np.testing.assert_allclose(row.filter(regex=r"^_entailment_\d+$"), expected, atol=1e-4)


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_values_depend_on_neither_order_nor_company(model, precision, capsys):
    family = Entailment(model=model, precision=precision)
    together = score(family, TEXTS)
    assert "2 of 6 ordered pairs were cut to 128 tokens" in capsys.readouterr().err
    assert score(family, [(b, a) for a, b in TEXTS]).equals(together)
    assert score(family, TEXTS[:1]).equals(together[:1])


def test_a_model_can_be_kept_from_seeing_punctuation(model):
    typed = [("It rose 2.5%, he said |", '"It fell" (a lot)।'), ("Up 1,000.", "Up... 1.")]
    bare = [("It rose 2.5 he said", "It fell a lot"), ("Up 1,000", "Up 1")]
    found = score(Entailment(model=model, punctuation=False), typed)
    assert found.equals(score(Entailment(model=model), bare))


def test_features_are_named_without_a_download():
    assert next(iter(Entailment().features())) == "nli_contradiction_min"
    other = Entailment(model="lab/other", n_labels=2)
    assert list(other.features()) == ["nli_0_min", "nli_0_max", "nli_1_min", "nli_1_max"]


def test_unusable_models_and_layers_are_refused(model, tmp_path):
    with pytest.raises(UserError, match="has 2 layers"):
        score(Entailment(model=model, layers=[3]), TEXTS)
    with pytest.raises(UserError, match="could not be loaded"):
        score(Entailment(model=str(tmp_path)), TEXTS)
    with pytest.raises(UserError, match="no trained classifier"):
        score(Entailment(model=str(tiny_encoder(tmp_path))), TEXTS)


@pytest.mark.parametrize(
    ("classes", "names"), [(2, ["nli_probe"]), (3, ["nli_probe_0", "nli_probe_1", "nli_probe_2"])]
)
def test_the_probe_learns_whatever_the_scale(classes, names):
    y = np.arange(300) % classes
    states = np.eye(5)[y] * 6 + np.random.default_rng(0).normal(size=(300, 5))
    material = pd.DataFrame(states * [1e-3, 1e3, 1, 1, 0])
    found = Entailment().learner(0).fit(material[:240], y[:240]).transform(material[240:])
    assert list(found) == names
    predicted = found.to_numpy().argmax(axis=1) if classes > 2 else found["nli_probe"] > 0
    assert (predicted == y[240:]).mean() > 0.95
