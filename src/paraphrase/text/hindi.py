"""Hindi preprocessing (Saini, section 3.1)."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

import regex

from paraphrase.text.devanagari import canonical, phonetic
from paraphrase.text.hindi_wordnet import read_synsets
from paraphrase.text.sentence import Sentence
from paraphrase.text.settings import HindiSettings
from paraphrase.text.wordlist import read_word_list

# A number with its separators, a word with its vowel signs and joiners, or any other character.
_TOKEN = regex.compile(r"\d+(?:[.,:]\d+)+|[\p{L}\p{M}\p{N}\u200c\u200d]+|\S")
# Keyboards without a danda type `|` for it.
_PUNCTUATION = regex.compile(r"[\p{P}|`]+")


def _spell(text: str, normalize: bool) -> str:
    return phonetic(text) if normalize else unicodedata.normalize("NFC", text)


@cache
def _snowball_stemmer() -> Callable[[str], str]:
    import snowballstemmer

    return lru_cache(2**17)(snowballstemmer.stemmer("hindi").stemWord)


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
        self.stop_words = self._stop_words() if steps.remove_stop_words else set()
        self.senses = None
        if steps.synonyms:
            path = steps.require_wordnet().resolve()
            self.senses = _senses(path, path.stat().st_mtime_ns, steps.normalize)

    def sentences(self, texts: Iterable[str]) -> Iterator[Sentence]:
        for text in texts:
            words = self._words(text)
            senses = None
            if self.senses is not None:  # WordNet lists whole words, so this precedes stemming.
                senses = [list(self.senses.get(word, ())) for word in words]
            if self.steps.stem:
                words = list(map(_snowball_stemmer(), words))
            yield Sentence(" ".join(canonical(text).split()), " ".join(words), senses)

    def _stop_words(self) -> set[str]:
        from stopwordsiso import stopwords

        file = self.steps.stop_words_file
        words = read_word_list(file) if file else stopwords("hi")
        return {_spell(word, self.steps.normalize) for word in words}

    def _words(self, text: str) -> list[str]:
        text = _spell(text, self.steps.normalize)
        tokens = _TOKEN.findall(text.replace("|", "।")) if self.steps.tokenize else text.split()
        if self.steps.remove_punctuation:
            tokens = [token for token in tokens if not _PUNCTUATION.fullmatch(token)]
        return [token for token in tokens if token not in self.stop_words]
