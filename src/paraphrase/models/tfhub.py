"""Encoders from TensorFlow Hub, such as the paper's Universal Sentence Encoder."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distributions
from importlib.util import find_spec
from typing import Any

from paraphrase.errors import UserError
from paraphrase.resources.locate import cache_dir, local

DISTRIBUTIONS = ("tensorflow", "tensorflow-cpu")


def is_url(model: str) -> bool:
    return model.startswith(("https://", "http://"))


def handles(model: str) -> bool:
    return is_url(model) or any((folder / "saved_model.pb").exists() for folder in local(model))


def version() -> str:
    found = (d.version for name in DISTRIBUTIONS for d in distributions(name=name))
    return next(found, "not installed")


def saved_model(model: str) -> str:
    """The model's folder. A handle is downloaded on first use."""
    if find_spec("tensorflow_hub") is None:
        raise UserError(
            f"The encoder '{model}' needs TensorFlow Hub, which is not installed. "
            "Run: pip install tensorflow tensorflow-hub 'setuptools<82' (the tfhub extra)."
        )
    os.environ.setdefault("TFHUB_CACHE_DIR", str(cache_dir() / "tfhub"))
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    if not is_url(model):
        return str(local(model)[0])
    import tensorflow_hub

    try:
        return tensorflow_hub.resolve(model)
    except Exception as error:  # From urllib, tarfile or TensorFlow.
        raise UserError(
            f"Could not download the encoder {model}: {error}. Check the handle and the "
            "connection, or set encoder.model to a SavedModel folder."
        ) from error


@cache
def _load(model: str) -> Any:
    folder = saved_model(model)
    import tensorflow_hub

    try:
        encoder = tensorflow_hub.load(folder)
        _, _ = encoder(["a test"]).shape
    except Exception as error:
        raise UserError(
            f"{folder} is not a whole TensorFlow 2 SavedModel that turns a list of sentences into "
            f"a matrix ({error}). If it was downloaded, delete it and run again. For the Universal "
            "Sentence Encoder, use version 5 of the large model: version 3 is in TF1 format."
        ) from error
    return encoder


def embed(texts: Sequence[str], model: str) -> Any:
    import numpy as np

    encoder = _load(model)
    # One at a time: the model pads a batch inside its graph, which would change the rounding.
    return np.concatenate([encoder([text]).numpy() for text in texts])
