"""From raw text to the `Sentence` that features read."""

from collections.abc import Iterable

from paraphrase.text.english import English
from paraphrase.text.hindi import Hindi
from paraphrase.text.other import Other
from paraphrase.text.sentence import Sentence
from paraphrase.text.settings import PreprocessSettings
from paraphrase.text.visible import visible
from paraphrase.text.words import segment


def _language(settings: PreprocessSettings) -> English | Hindi | Other:
    if settings.language == "en":
        return English(settings.english)
    if settings.language == "hi":
        return Hindi(settings.hindi)
    return Other(settings.other, settings.language)


def preprocess(texts: Iterable[str], settings: PreprocessSettings) -> list[Sentence]:
    """One sentence per text, in order. None depends on the texts around it."""
    surfaces = list(map(visible, texts))
    spaced = list(map(segment, surfaces)) if settings.segment else surfaces
    sentences = list(_language(settings).sentences(surfaces, spaced))
    for sentence, surface, cut in zip(sentences, surfaces, spaced, strict=True):
        if cut != surface:
            sentence.segmented = segment(sentence.surface)
    return sentences
