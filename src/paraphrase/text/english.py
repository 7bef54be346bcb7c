"""English preprocessing (Saha and Bharadwaja Kumar, section 3.1)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import tee
from typing import Any

import regex
from anyascii import anyascii

from paraphrase.errors import UserError
from paraphrase.text.sentence import Sentence
from paraphrase.text.settings import EnglishSettings
from paraphrase.text.visible import visible
from paraphrase.text.wordlist import read_word_list

SPELLED = {
    "$": "dollar",
    "£": "pound",
    "€": "euro",
    "¥": "yen",
    "₹": "rupee",
    "¢": "cent",
    "%": "percent",
    "&": "and",
    "@": "at",
    "#": "number",
    "+": "plus",
    "=": "equals",
    "°": "degree",
}

# Latin letters with their marks, and typographic dashes, quotes and dots. Marks of other scripts
# are vowels, not accents.
_FOLDABLE = regex.compile(r"[\p{Latin}\u2010-\u2015\u2018-\u201f\u2026]\p{Inherited}*")
_PUNCTUATION = regex.compile(r"\p{P}+")
_SPECIAL = regex.compile(r"[^\p{L}\p{M}\p{N}\s]")
_NUMBER = regex.compile(r"[+-]?[.,]?\p{N}+(?:[.,:/-]\p{N}+)*")
# spaCy strips one mark at a time from a run without spaces, in time quadratic in its length.
_ENDLESS = regex.compile(r"\S{300}(?=\S)")
_SPELLING = str.maketrans({character: f" {word} " for character, word in SPELLED.items()})


def fold_accents(text: str) -> str:
    return text if text.isascii() else _FOLDABLE.sub(lambda match: anyascii(match[0]), text)


@cache
def _blank() -> Any:
    import spacy

    return spacy.blank("en")


@cache
def porter_stemmer() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stemmer = PorterStemmer()
    return lru_cache(2**17)(lambda word: stemmer.stem(word, to_lowercase=False))


class English:
    def __init__(self, steps: EnglishSettings) -> None:
        self.steps = steps
        self.stop_words = self._stop_words() if steps.remove_stop_words else set()

    def sentences(self, surfaces: Sequence[str], spaced: Sequence[str]) -> Iterator[Sentence]:
        tokens, to_reduce = tee(self._tokens(self._rewrite(text)) for text in spaced)
        for text, words, forms in zip(surfaces, tokens, self._reduce(to_reduce), strict=True):
            kept = (
                self._finish(form)
                for word, form in zip(words, forms, strict=True)
                if not self._dropped(word)
            )
            yield Sentence(" ".join(text.split()), " ".join(filter(None, kept)))

    def _stop_words(self) -> set[str]:
        from spacy.lang.en.stop_words import STOP_WORDS

        file = self.steps.stop_words_file
        words = read_word_list(file) if file else STOP_WORDS
        # Each entry is cut like the text, where `don't` is the tokens `do` and `n't`.
        return {
            token.lower() for word in words for token in self._tokens(self._rewrite(visible(word)))
        }

    def _rewrite(self, text: str) -> str:
        """The steps that come before tokenising, since they can change where tokens end."""
        if self.steps.trim:
            text = " ".join(text.split())
        if self.steps.accents_to_ascii:
            text = fold_accents(text)
        if self.steps.expand_contractions:
            import contractions

            text = contractions.fix(text, slang=False)
        if self.steps.spell_special_characters:
            text = text.translate(_SPELLING)
        return text

    def _tokens(self, text: str) -> list[str]:
        if self.steps.tokenize:
            tokens = [token.text for token in _blank().tokenizer(_ENDLESS.sub(r"\g<0> ", text))]
        else:
            tokens = regex.findall(r"\S+|(?<!\S)\s+", text)
        return [token for token in tokens if not (self.steps.trim and token.isspace())]

    def _reduce(self, sentences: Iterable[list[str]]) -> Iterable[list[str]]:
        """Each token's lemma if asked for. The tagger needs whole, cased sentences."""
        if not self.steps.lemmatize:
            return sentences
        from spacy.tokens import Doc

        from paraphrase.models.parser import load_spacy

        nlp = load_spacy(self.steps.lemmatizer, ("parser", "ner", "senter"))
        if "lemmatizer" not in nlp.pipe_names:
            raise UserError(
                f"The spaCy model '{self.steps.lemmatizer}' has no lemmatizer. "
                "Name one that has in preprocess.english.lemmatizer."
            )
        docs = (Doc(nlp.vocab, words=words) for words in sentences)
        return ([token.lemma_ for token in doc] for doc in nlp.pipe(docs))

    def _dropped(self, token: str) -> bool:
        return bool(
            (self.steps.remove_punctuation and _PUNCTUATION.fullmatch(token))
            or (self.steps.remove_numbers and _NUMBER.fullmatch(token))
            or token.lower() in self.stop_words
        )

    def _finish(self, token: str) -> str:
        if self.steps.lowercase:
            token = token.lower()
        if self.steps.remove_special_characters:
            token = _SPECIAL.sub("", token)
        return porter_stemmer()(token) if self.steps.stem else token
