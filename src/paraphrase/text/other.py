"""Preprocessing for any language but English and Hindi."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

import regex

from paraphrase.errors import UserError
from paraphrase.text.sentence import Sentence
from paraphrase.text.settings import STEMMERS, OtherSettings
from paraphrase.text.wordlist import read_word_list
from paraphrase.text.words import tokens

_PUNCTUATION = regex.compile(r"[\p{P}|`]+")  # Keyboards without a danda type `|` for it.
_DOTTED_I = str.maketrans("Iİ", "ıi")


@cache
def snowball_stemmer(language: str) -> Callable[[str], str]:
    import snowballstemmer

    return lru_cache(2**17)(snowballstemmer.stemmer(STEMMERS[language]).stemWord)


def without_punctuation(words: list[str]) -> list[str]:
    return [word for word in words if not _PUNCTUATION.fullmatch(word)]


def stop_words(language: str, file: str | None) -> list[str]:
    from stopwordsiso import stopwords

    words = read_word_list(file) if file else list(stopwords(language))
    if not words:
        raise UserError(
            f"There is no list of stop words for the language '{language}'. Give your own as "
            "preprocess.other.stop_words_file."
        )
    return words


class Other:
    def __init__(self, steps: OtherSettings, language: str) -> None:
        self.steps, self.language = steps, language
        listed = stop_words(language, steps.stop_words_file) if steps.remove_stop_words else []
        self.stop_words = set(map(self._lower, listed))

    def _lower(self, word: str) -> str:
        return (word.translate(_DOTTED_I) if self.language in ("tr", "az") else word).lower()

    def sentences(self, surfaces: Sequence[str], spaced: Sequence[str]) -> Iterator[Sentence]:
        steps = self.steps
        for surface, text in zip(surfaces, spaced, strict=True):
            words = tokens(text) if steps.tokenize else text.split()
            if steps.remove_punctuation:
                words = without_punctuation(words)
            words = [word for word in words if self._lower(word) not in self.stop_words]
            if steps.lowercase:
                words = list(map(self._lower, words))
            if steps.stem:
                words = list(map(snowball_stemmer(self.language), words))
            yield Sentence(" ".join(surface.split()), " ".join(words))
