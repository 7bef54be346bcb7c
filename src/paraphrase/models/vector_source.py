"""What a `vectors` parameter names: a spaCy model, a word2vec file or a gensim download."""

from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.models.spacy_folder import describe_spacy
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import local

GENSIM_PREFIXES = ("word2vec-", "glove-", "fasttext-", "conceptnet-")


def word2vec_file(source: str) -> Path | None:
    return next((path for path in local(source) if path.is_file()), None)


def is_gensim_name(source: str) -> bool:
    """False for a spaCy model, whose name is an identifier. Anything else is a missing file."""
    if local(source) or source.isidentifier():
        return False
    if source.startswith(GENSIM_PREFIXES) and not Path(source).suffix:
        return True
    raise UserError(
        f"There are no word vectors at '{source}'. Give a word2vec file, a spaCy model's name or "
        "folder, or a gensim download name such as word2vec-google-news-300."
    )


def describe_vectors(source: str) -> str:
    if file := word2vec_file(source):
        return describe_local(file)
    return f"gensim:{source}" if is_gensim_name(source) else describe_spacy(source)
