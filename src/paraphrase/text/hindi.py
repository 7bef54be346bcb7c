"""Hindi preprocessing (Saini, section 3.1)."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import regex

from paraphrase.text.devanagari import canonical, phonetic
from paraphrase.text.hindi_wordnet import read_synsets
from paraphrase.text.other import snowball_stemmer, stop_words, without_punctuation
from paraphrase.text.sentence import Sentence
from paraphrase.text.settings import HindiSettings

# A number with its separators, a word with its vowel signs and joiners, or any other character.
_TOKEN = regex.compile(r"\d+(?:[.,:]\d+)+|[\p{L}\p{M}\p{N}\u200c\u200d]+|\S")


def _spell(text: str, normalize: bool) -> str:
    return phonetic(text) if normalize else unicodedata.normalize("NFC", text)


@lru_cache(2)
def _senses(path: Path, modified: int, normalize: bool) -> dict[str, list[int]]:
    """Word -> synset ids. `modified` keys the cache, so that an edited file is read again."""
    senses: dict[str, set[int]] = {}
    for synset, words in read_synsets(path):
        for word in _spell("\n".join(words), normalize).split("\n"):
            senses.setdefault(word, set()).add(synset)
    return {word: sorted(synsets) for word, synsets in senses.items()}


class Hindi:
    def __init__(self, steps: HindiSettings) -> None:
        self.steps = steps
        listed = stop_words("hi", steps.stop_words_file) if steps.remove_stop_words else []
        self.stop_words = {_spell(word, steps.normalize) for word in listed}
        self.senses = None
        if steps.synonyms:
            path = steps.require_wordnet().resolve()
            self.senses = _senses(path, path.stat().st_mtime_ns, steps.normalize)

    def sentences(self, surfaces: Sequence[str], spaced: Sequence[str]) -> Iterator[Sentence]:
        for surface, text in zip(surfaces, spaced, strict=True):
            words = self._words(text)
            senses = None
            if self.senses is not None:  # WordNet lists whole words, so this precedes stemming.
                senses = [list(self.senses.get(word, ())) for word in words]
            if self.steps.stem:
                words = list(map(snowball_stemmer("hi"), words))
            yield Sentence(" ".join(canonical(surface).split()), " ".join(words), senses)

    def _words(self, text: str) -> list[str]:
        text = _spell(text, self.steps.normalize)
        words = _TOKEN.findall(text.replace("|", "।")) if self.steps.tokenize else text.split()
        if self.steps.remove_punctuation:
            words = without_punctuation(words)
        return [word for word in words if word not in self.stop_words]
