"""Sentence embeddings, from sentence-transformers or TensorFlow Hub."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from paraphrase.models import tfhub
from paraphrase.resources import hub
from paraphrase.resources.locate import local
from paraphrase.settings import Settings

if TYPE_CHECKING:
    import numpy as np


class EncoderSettings(Settings):
    model: str = Field(
        default="sentence-transformers/distiluse-base-multilingual-cased-v2", min_length=1
    )
    """A sentence-transformers name or folder, or a TensorFlow Hub handle or SavedModel folder."""

    revision: str | None = None
    """A Hugging Face commit. The default model is pinned without one."""

    precision: Literal["float32", "bfloat16"] = "float32"

    input: Literal["text", "surface"] = "text"
    """The preprocessed tokens, as in the paper, or the text with its case and punctuation."""

    @model_validator(mode="after")
    def _fits_the_model(self) -> Self:
        if tfhub.handles(self.model) and (self.revision or self.precision != "float32"):
            raise ValueError("a TensorFlow model takes no `revision`, and runs in float32 only")
        return self

    def files(self) -> list[Path]:
        return local(self.model)

    def fetch(self) -> None:
        if tfhub.handles(self.model):
            tfhub.saved_model(self.model)
        else:
            hub.snapshot(self.model, self.revision)

    def signature(self) -> dict[str, str]:
        name = self.model if tfhub.is_url(self.model) else hub.describe(self.model, self.revision)
        return {"encoder": name, "encoder_precision": self.precision}


def encode(texts: Sequence[str], settings: EncoderSettings) -> tuple["np.ndarray", int]:
    """A float32 row of unit length for each text, and how many texts were truncated."""
    import numpy as np

    if not texts:
        return np.empty((0, 0), dtype=np.float32), 0
    if tfhub.handles(settings.model):
        rows, truncated = tfhub.embed(texts, settings.model), 0
    else:
        from paraphrase.models.sentence_transformer import embed

        rows, truncated = embed(texts, settings.model, settings.revision, settings.precision)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return (rows / np.where(lengths > 0, lengths, 1)).astype(np.float32), truncated
