"""Which parser and sentence encoder to use. Every stage reads this, so it loads no library."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from paraphrase.models import readers, tfhub
from paraphrase.models.spacy_folder import DEFAULT_MODEL, describe_spacy, spacy_folder
from paraphrase.resources import hub
from paraphrase.resources.locate import local
from paraphrase.settings import Settings

OWNER = "sentence-transformers"


class ParserSettings(Settings):
    model: str = Field(default=DEFAULT_MODEL, min_length=1)
    """A spaCy model, by name or folder."""

    def files(self) -> list[Path]:
        return local(self.model)

    def fetch(self) -> None:
        spacy_folder(self.model)

    def readers(self) -> list[readers.Reader]:
        return [readers.parser(self.model, "parser.model")]

    def signature(self) -> dict[str, str]:
        return {"parser": describe_spacy(self.model)}


class EncoderSettings(Settings):
    model: str = Field(default=hub.DISTILUSE, min_length=1)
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
            hub.snapshot(self.model, self.revision, OWNER)

    def readers(self) -> list[readers.Reader]:
        return [readers.encoder(self.model, self.revision, OWNER)]

    def signature(self) -> dict[str, str]:
        url = tfhub.is_url(self.model)
        name = self.model if url else hub.describe(self.model, self.revision, OWNER)
        runtime = {"tensorflow": tfhub.version()} if tfhub.handles(self.model) else {}
        return {"encoder": name, "encoder_precision": self.precision, **runtime}
