"""Encoders in the sentence-transformers format."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import logging

from paraphrase.errors import UserError
from paraphrase.models.kernels import accelerate, length_batches
from paraphrase.resources.hub import snapshot


@cache
def _load(name: str, revision: str | None, precision: str) -> Any:
    folder = snapshot(name, revision)
    logging.disable_progress_bar()
    try:
        # The library trusts a folder's own code more readily than a repository's.
        for listing in folder.glob("modules.json"):
            for module in json.loads(listing.read_bytes()):
                if not module["type"].startswith("sentence_transformers."):
                    raise ValueError(
                        f"it needs its own code ({module['type']}), which is never run"
                    )
        model = SentenceTransformer(
            str(folder),
            device="cpu",
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"dtype": torch.float32},
        )
    except Exception as error:  # Each file format fails in its own way.
        raise UserError(
            f"The encoder '{name}' could not be loaded: {error}. Set encoder.model to a whole "
            "sentence-transformers model or a TensorFlow SavedModel."
        ) from error
    return accelerate(model, precision)


def embed(
    texts: Sequence[str], name: str, revision: str | None, precision: str
) -> tuple[np.ndarray, int]:
    model = _load(name, revision, precision)
    if callable(model.tokenizer):
        lengths = np.array(
            [len(ids) for ids in model.tokenizer(list(texts), verbose=False).input_ids]
        )
        limit = model.max_seq_length
    else:  # Static embeddings have no limit.
        lengths = np.array([len(text.split()) for text in texts])
        limit = lengths.max()
    batches = length_batches(lengths.clip(max=limit))
    rows = [
        model.encode([texts[n] for n in batch], batch_size=len(batch), show_progress_bar=False)
        for batch in batches
    ]
    return np.concatenate(rows)[np.argsort(np.concatenate(batches))], int((lengths > limit).sum())
