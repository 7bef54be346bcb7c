"""Encoders in the sentence-transformers format."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import logging

from paraphrase.errors import UserError
from paraphrase.models.kernels import accelerate, in_batches
from paraphrase.models.truncation import note_truncation


@cache
def _load(folder: Path, precision: str) -> Any:
    logging.disable_progress_bar()
    try:
        model = SentenceTransformer(
            str(folder),
            device="cpu",
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"dtype": torch.float32},
        )
    except Exception as error:  # Each file format fails in its own way.
        raise UserError(
            f"The encoder in {folder} could not be loaded: {error}. Set encoder.model to a "
            "TensorFlow SavedModel or a whole sentence-transformers model. A model's own code is "
            "never run."
        ) from error
    return accelerate(model, precision)


def embed(texts: Sequence[str], folder: Path, precision: str) -> np.ndarray:
    model = _load(folder, precision)
    mask = model.preprocess(
        list(texts),
        prompt=model.prompts.get(model.default_prompt_name),
        processing_kwargs={"text": {"truncation": False, "verbose": False}},
    ).get("attention_mask")
    # Static embeddings have neither padding nor a limit.
    lengths = np.ones(len(texts), int) if mask is None else mask.sum(1).numpy()
    lengths = note_truncation(lengths, model.max_seq_length or np.inf, "text")

    def run(batch: list[str]) -> np.ndarray:
        return model.encode(batch, batch_size=len(batch), show_progress_bar=False)

    return in_batches(run, texts, lengths, precision)
