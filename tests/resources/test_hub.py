import os
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest
from tiny_models import tiny_encoder

from paraphrase.errors import UserError
from paraphrase.models.encoder import encode
from paraphrase.models.settings import EncoderSettings
from paraphrase.resources import hub
from paraphrase.resources.contamination import refuse_contaminated

COMMIT = "c" * 40
FILES = {"model.safetensors": b"weights", "tokenizer.json": b"{}"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_only_what_is_needed_is_fetched_and_only_once(mock_hub):
    unused = dict.fromkeys(["code.py", "onnx/a.json", "pytorch_model.bin", "spiece.model"], b"x")
    mock_hub.models["lab/model"] = FILES | unused
    folder = hub.snapshot("lab/model", None)
    assert contents(folder) == FILES
    # The shared store names a file by its Xet hash, which looks like a SHA-256 and is none.
    assert (folder / "model.safetensors").resolve().parents[2] == folder.parents[2]
    mock_hub.restart()
    assert hub.snapshot("lab/model", COMMIT) == folder
    assert hub.describe("lab/model", None) == f"lab/model@{COMMIT}"
    assert mock_hub.requests == []


def test_a_partly_cached_model_is_completed_and_never_taken_for_whole(mock_hub):
    mock_hub.models["lab/model"] = FILES
    lost = hub.snapshot("lab/model", None) / "tokenizer.json"
    lost.unlink()
    mock_hub.restart()
    assert contents(hub.snapshot("lab/model", None)) == FILES
    lost.unlink()
    mock_hub.restart()
    mock_hub.models.clear()
    with pytest.raises(UserError, match=r"could not be fetched.*Check the name"):
        hub.snapshot("lab/model", None)


@pytest.mark.parametrize("name", FILES)
def test_the_advice_mends_a_truncated_file(mock_hub, name):
    from huggingface_hub.cli.download import download

    mock_hub.models["lab/model"] = FILES
    blob = (hub.snapshot("lab/model", None) / name).resolve()
    blob.chmod(0o600)
    os.truncate(blob, 1)
    mock_hub.restart()
    with pytest.raises(UserError, match="damaged") as refusal:
        hub.snapshot("lab/model", None)
    advice = shlex.split(str(refusal.value).split("`")[1])
    assert advice == ["hf", "download", "lab/model", name, "--revision", COMMIT, "--force-download"]
    download("lab/model", [name], revision=COMMIT, force_download=True)
    assert contents(hub.snapshot("lab/model", None)) == FILES


def test_an_encoder_without_its_owner_and_with_a_pickled_layer(mock_hub, tmp_path):
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense

    model = SentenceTransformer(str(tiny_encoder(tmp_path / "base")), device="cpu")
    model.append(Dense(16, 4))
    model.save(str(tmp_path / "whole"), create_model_card=False)
    (tmp_path / "whole/2_Dense/model.safetensors").unlink()
    torch.save(model[2].state_dict(), tmp_path / "whole/2_Dense/pytorch_model.bin")
    mock_hub.models["sentence-transformers/mini"] = contents(tmp_path / "whole")

    settings = EncoderSettings(model="mini")
    expected = model.encode(["a text"], normalize_embeddings=True)
    np.testing.assert_allclose(encode(["a text"], settings), expected, atol=1e-5)
    assert settings.signature()["encoder"] == f"mini@{COMMIT}"


@pytest.mark.parametrize(
    ("name", "repository"), [("lab/nli", "lab/nli"), ("nli", "cross-encoder/nli"), ("nli", "nli")]
)
def test_a_cross_encoder_by_each_form_of_its_name(mock_hub, tiny_model, name, repository):
    from paraphrase.models.cross_encoder import CrossEncoder

    mock_hub.models[repository] = contents(hub.snapshot(tiny_model, None))
    reading = CrossEncoder(name, None, "float32").read([("a", "b")], [-1])
    assert reading.logits.shape == (1, 3)


@pytest.mark.parametrize("name", hub.PINNED)
def test_defaults_are_pinned_and_not_contaminated(mock_hub, name):
    refuse_contaminated(name)
    assert hub.describe(name, None) == f"{name}@{hub.PINNED[name]}"
    with pytest.raises(UserError):
        hub.snapshot(name, None)
    assert any(hub.PINNED[name] in path for path in mock_hub.requests)


def test_settings_and_pinned_models_are_described_without_any_heavy_library(mock_hub):
    script = f"""
import sys
from paraphrase.models.settings import EncoderSettings, ParserSettings
from paraphrase.resources.hub import PINNED, describe
EncoderSettings().signature(), ParserSettings().signature(), describe("lab/model", "{COMMIT}")
[describe(name, None) for name in PINNED]
print(*{{"huggingface_hub", "numpy", "pandas", "spacy", "torch"}} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def test_a_folder_is_described_by_content_not_place(tmp_path):
    here, there = tmp_path / "mrpc" / "model", tmp_path / "elsewhere" / "model"
    here.mkdir(parents=True)
    (here / "config.json").write_text("{}")
    shutil.copytree(here, there)
    refuse_contaminated(str(here))
    assert hub.snapshot(str(here), None) == here
    assert hub.describe(str(here), None) == hub.describe(str(there), None)
    (there / "config.json").write_text("[]")
    assert hub.describe(str(here), None) != hub.describe(str(there), None)


@pytest.mark.parametrize(
    "name",
    [
        "cross-encoder/stsb-roberta-base",
        "sentence-transformers/bert-base-nli-stsb-mean-tokens",
        "textattack/bert-base-uncased-MRPC",
        "lab/bert_sts_b",
        "lab/roberta-glue",
        "google/flan-t5-small",
        "sentence-transformers/gtr-t5-base",
        "sileod/deberta-v3-base-tasksource-nli",
    ],
)
def test_contaminated_names_are_refused(name):
    with pytest.raises(UserError, match="cannot be scored on MSRP"):
        refuse_contaminated(name)


@pytest.mark.parametrize("name", ["lab/bert512", "lab/flanders-posts", "FacebookAI/roberta-base"])
def test_lookalike_names_pass(name):
    refuse_contaminated(name)
