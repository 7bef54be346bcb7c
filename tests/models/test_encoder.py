import json
import os
import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec

import numpy as np
import pytest
from tiny_models import tiny_encoder

from paraphrase.errors import UserError
from paraphrase.models.encoder import encode
from paraphrase.models.settings import EncoderSettings
from paraphrase.resources.hub import snapshot

TEXTS = ["the kettle boiled", "", "a very long story " * 60, "दिन", "no", "the kettle boiled over"]

# TensorFlow gets a process of its own, as it has in a stage.
SAVED_MODEL = """
import json, sys
import tensorflow as tf
from paraphrase.models.encoder import encode
from paraphrase.models.settings import EncoderSettings

class Lengths(tf.Module):
    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def __call__(self, texts):
        lengths = tf.cast(tf.strings.length(texts), tf.float32)
        return tf.stack([lengths, 4 * tf.ones_like(lengths)], axis=1)

tf.saved_model.save(Lengths(), sys.argv[1])
print(json.dumps(encode(["abc", ""] * 2, EncoderSettings(model=sys.argv[1])).tolist()))
"""


def plain(model, texts):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(model), device="cpu").encode(texts, normalize_embeddings=True)


def assert_independent_of_company(texts, settings):
    rows = encode(texts, settings)
    for part in (slice(None, None, -3), *(slice(n, n + 1) for n in range(len(TEXTS)))):
        np.testing.assert_array_equal(encode(texts[part], settings), rows[part])
    return rows


def test_the_default_encoder_equals_plain_sentence_transformers(capsys):
    settings = EncoderSettings()
    texts = [*TEXTS, " Élan, [SEP] 中文 AND\u00ad😀 ", *(f"{n} pots boiled over" for n in range(9))]
    rows = assert_independent_of_company(texts, settings)
    assert (rows.dtype, rows.shape) == (np.float32, (16, 512))
    assert "1 of 16 texts was cut to 128 tokens" in capsys.readouterr().err
    np.testing.assert_allclose(rows, plain(snapshot(settings.model, None), texts), atol=1e-5)


@pytest.mark.parametrize("onednn", [True, False])
@pytest.mark.parametrize(
    ("precision", "low", "high"), [("float32", 0, 1e-5), ("bfloat16", 1e-5, 0.02)]
)
def test_each_kernel_and_precision(tmp_path, monkeypatch, onednn, precision, low, high):
    texts = [f"{text} {n}" for n in range(8) for text in TEXTS]
    expected = plain(tiny_encoder(tmp_path), texts)
    if not onednn:
        monkeypatch.setattr("torch.backends.mkldnn.is_available", lambda: False)
    settings = EncoderSettings(model=str(tmp_path), precision=precision)
    assert low <= np.abs(assert_independent_of_company(texts, settings) - expected).max() < high
    assert settings.signature()["encoder_precision"] == precision
    assert str(tmp_path) not in settings.signature()["encoder"]


def test_a_damaged_folder_is_named(tmp_path):
    os.truncate(tiny_encoder(tmp_path) / "model.safetensors", 9000)
    with pytest.raises(UserError, match="could not be loaded"):
        encode(["a"], EncoderSettings(model=str(tmp_path)))


def test_a_model_with_its_own_code_is_refused(tmp_path):
    (tmp_path / "modules.json").write_text('[{"type": "custom.Module", "path": "", "name": "0"}]')
    with pytest.raises(UserError, match="never run"):
        encode(["a"], EncoderSettings(model=str(tmp_path)))


@pytest.mark.skipif(find_spec("tensorflow_hub") is None, reason="needs the tfhub extra")
def test_a_saved_model(tmp_path):
    done = subprocess.run([sys.executable, "-c", SAVED_MODEL, tmp_path], capture_output=True)
    assert done.returncode == 0, done.stderr
    np.testing.assert_allclose(json.loads(done.stdout), [[0.6, 0.8], [0, 1]] * 2, atol=1e-6)
    assert EncoderSettings(model=str(tmp_path)).signature()["tensorflow"] == version("tensorflow")


def test_without_tensorflow_hub_the_extra_is_named(tmp_path, monkeypatch):
    (tmp_path / "saved_model.pb").touch()
    monkeypatch.setattr("paraphrase.models.tfhub.find_spec", lambda name: None)
    with pytest.raises(UserError, match="the tfhub extra"):
        EncoderSettings(model=str(tmp_path)).fetch()
    with pytest.raises(ValueError, match="float32 only"):
        EncoderSettings(model=str(tmp_path), precision="bfloat16")
