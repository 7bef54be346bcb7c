"""Part-of-speech tags and dependencies, from one pass of a spaCy model."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from paraphrase.errors import UserError
from paraphrase.models.settings import ParserSettings
from paraphrase.models.spacy_folder import DEFAULT_MODEL, spacy_folder
from paraphrase.text.sentence import Parse

NOT_FOR_PARSING = ("ner", "lemmatizer", "senter")
BATCH = 64


@cache
def load_spacy(model: str = DEFAULT_MODEL, exclude: tuple[str, ...] = ()) -> Any:
    """The pipeline without the components in `exclude`."""
    folder = spacy_folder(model)
    import spacy

    try:
        return spacy.load(folder, exclude=list(exclude))
    except Exception as error:  # Each component fails in its own way.
        raise UserError(
            f"The spaCy model '{model}' could not be loaded: {error}. Install or save it again."
        ) from error


def parse(texts: Sequence[str], settings: ParserSettings) -> list[Parse]:
    pipeline = load_spacy(settings.model, NOT_FOR_PARSING)
    if not pipeline.has_pipe("parser"):
        raise UserError(
            f"The spaCy model '{settings.model}' has no dependency parser. "
            f"Set parser.model to one that has, such as {DEFAULT_MODEL}."
        )
    return [
        Parse(
            words=[token.text for token in doc],
            tags=[token.pos_ for token in doc],
            heads=[token.head.i for token in doc],
            relations=[token.dep_ for token in doc],
        )
        for doc in pipeline.pipe(texts, batch_size=BATCH)
    ]
