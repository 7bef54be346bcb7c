import pytest
import torch

from paraphrase.general import reader
from paraphrase.general.head import Head, both_ways, parts_of
from paraphrase.general.reader import MODEL, Reader, load_reader
from paraphrase.models import int8
from paraphrase.resources.hub import snapshot

PAIRS = [
    ("The dog bit the postman.", "The postman bit the dog."),
    ("No", "Prices rose by 4.5% in São Paulo, she said."),
    ("One, two and three sheep jumped. " * 20, "Some sheep jumped."),  # Past the near positions.
]
LAYERS = [6, 11]


def whole(reading):
    return reading


@pytest.fixture(scope="module")
def exact():
    return Reader(quantized=False).read(PAIRS, LAYERS, whole)


def test_the_network_is_that_of_transformers(exact):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = snapshot(MODEL, None)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder)
    for (a, b), ours in zip(PAIRS, exact, strict=True):
        inputs = tokenizer(a.strip(), b, return_tensors="pt")
        with torch.no_grad():
            theirs = model(**inputs, output_hidden_states=True)
        assert ours.tokens.tolist() == inputs.input_ids[0].tolist()
        states = torch.cat([theirs.hidden_states[n][0] for n in LAYERS], 1)
        torch.testing.assert_close(ours.states, states, atol=2e-3, rtol=0)
        torch.testing.assert_close(ours.logits, theirs.logits[0], atol=2e-3, rtol=0)


def test_the_default_precision_stays_near_float32(exact):
    for ours, theirs in zip(load_reader().read(PAIRS, LAYERS, whole), exact, strict=True):
        assert (ours.states - theirs.states).norm() < 0.1 * theirs.states.norm()
        assert ours.logits.argmax() == theirs.logits.argmax()


@pytest.mark.skipif(not int8.available(), reason="This processor computes in float32.")
def test_int8_gives_a_token_the_same_values_in_any_batch(monkeypatch):
    alone = load_reader().read(PAIRS[:1], LAYERS, whole)[0]
    monkeypatch.setattr(reader, "_batches", lambda texts, budget: [texts])
    assert torch.equal(load_reader().read(PAIRS[::-1], LAYERS, whole)[-1].states, alone.states)


@pytest.mark.skipif(not int8.available(), reason="This processor computes in float32.")
@pytest.mark.parametrize("sign", [1, -1])
def test_int8_does_not_overflow_at_the_largest_products(sign):
    spike = torch.eye(int8.GROUP)[:1]  # Its rotation is level, so every factor is at its limit.
    assert int8.linear(sign * spike, torch.zeros(1))(spike).item() == pytest.approx(sign, abs=1e-4)


def test_a_special_token_in_the_text_is_text():
    assert load_reader().tokens("a [SEP] b", "c [CLS]").count(2) == 2


def test_each_sentence_keeps_its_separator():
    assert parts_of(torch.tensor([1, 7, 8, 2, 8, 2])).tolist() == [1, 3, 2]


def test_both_ways_is_the_product_of_the_probabilities():
    a, b = torch.randn(2, 100, generator=torch.Generator().manual_seed(0)) * 4
    torch.testing.assert_close(both_ways(a, b).sigmoid(), a.sigmoid() * b.sigmoid())
    assert both_ways(torch.tensor([200.0, -200]), torch.tensor([200.0, -200])).isfinite().all()


def test_a_saved_head_judges_a_batch_as_it_does_each_reading(exact, tmp_path):
    head = Head(LAYERS, members=3, units=4).requires_grad_(False)
    head.save(tmp_path / "head")
    parts = [(each.states, parts_of(each.tokens), each.logits[None]) for each in exact]
    together = Head.load(tmp_path / "head")(*map(torch.cat, zip(*parts, strict=True)))
    torch.testing.assert_close(together, torch.cat([head(*p) for p in parts]), atol=1e-2, rtol=0)
