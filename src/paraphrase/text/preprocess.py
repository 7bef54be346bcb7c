"""From raw text to the `Sentence` that features read."""

from collections.abc import Iterable

from paraphrase.text.english import English
from paraphrase.text.hindi import Hindi
from paraphrase.text.sentence import Sentence
from paraphrase.text.settings import PreprocessSettings


def preprocess(texts: Iterable[str], settings: PreprocessSettings) -> list[Sentence]:
    """One sentence per text, in order. None depends on the texts around it."""
    language = English(settings.english) if settings.language == "en" else Hindi(settings.hindi)
    return list(language.sentences(texts))
