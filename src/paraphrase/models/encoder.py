"""Sentence embeddings, from sentence-transformers or TensorFlow Hub."""

from collections.abc import Sequence

import numpy as np

from paraphrase.models import tfhub
from paraphrase.models.settings import OWNER, EncoderSettings
from paraphrase.resources import hub


def encode(texts: Sequence[str], settings: EncoderSettings) -> np.ndarray:
    """A float32 row of unit length for each text. No bit of it depends on the other texts."""
    if not texts:
        return np.empty((0, 0), dtype=np.float32)
    if tfhub.handles(settings.model):
        rows = tfhub.embed(texts, settings.model)
    else:
        from paraphrase.models import distiluse

        folder = hub.snapshot(settings.model, settings.revision, OWNER)
        if distiluse.handles(folder, settings.precision):
            rows = distiluse.embed(texts, folder)
        else:
            from paraphrase.models.sentence_transformer import embed

            rows = embed(texts, folder, settings.precision)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return (rows / np.where(lengths > 0, lengths, 1)).astype(np.float32)
