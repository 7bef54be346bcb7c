"""Which text each pretrained model and word list can read.

On other text they fail without a sign: an encoder puts all sentences of a language that it was
not trained on at one point, even if its tokenizer has their words.
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from paraphrase.models import tfhub
from paraphrase.models.spacy_folder import DEFAULT_MODEL, spacy_folder
from paraphrase.models.vector_source import is_gensim_name, word2vec_file
from paraphrase.resources import hub
from paraphrase.resources.checksum import sha256
from paraphrase.resources.locate import local
from paraphrase.text.languages import (
    Part,
    foreign_language,
    main_parts,
    script_name,
)

Languages = frozenset[str] | None  # None where they are not stated.

ENGLISH = frozenset({"en"})
WIDE_ENCODER = "sentence-transformers/LaBSE"
WIDE_CROSS_ENCODER = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
# sentence-transformers' distilled models. Their cards leave out Chinese, which its docs list.
_FIFTY = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr "
    "ms my nb nl pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
)
_STATED = {  # By the end of a name. A longer one may be a model that was tuned on more languages.
    "distiluse-base-multilingual-cased-v1": "ar de en es fr it ko nl pl pt ru tr zh",
    "distiluse-base-multilingual-cased(-v2)?": _FIFTY,
    "paraphrase-multilingual-(MiniLM-L12|mpnet-base)-v2": _FIFTY,
    r"universal-sentence-encoder-multilingual(-large)?/\d+": (
        "ar de en es fr it ja ko nl pl pt ru th tr zh"
    ),
    r"universal-sentence-encoder(-large)?/\d+": "en",
    "nli-deberta-v3-(xsmall|small|base|large)|all-(MiniLM-L6|MiniLM-L12|mpnet-base)-v2": "en",
    r"word2vec-google-news-300|glove-wiki-gigaword-\d+|fasttext-wiki-news-subwords-300": "en",
    "word2vec-ruscorpora-300": "ru",
}
_DISTILUSE_WEIGHTS = "e8c2aed21297045330bd7c36ad1fee2ca8a7c527ac94cf19d20c3dd2bee564d7"
LONG_LIST = 40  # A card that lists so many languages is taken to list them all.

KNOWN = 1 / 3  # A vocabulary reads a text if it has this share of its words.
ENOUGH_WORDS, ENOUGH_LETTERS = 6, 12  # To judge by a share.


def _stated(name: str) -> Languages:
    found = (codes for end, codes in _STATED.items() if re.search(f"(^|/)({end})$", name))
    return None if local(name) or not (codes := next(found, "")) else frozenset(codes.split())


@dataclass(frozen=True)
class Reader:
    title: str
    advice: str
    languages: Languages
    """Those that are known without fetching or loading anything."""

    model: str = ""

    def recorded(self) -> Languages:
        """Those that the model's own files state."""
        return None

    def knows(self, part: Part) -> bool:
        """By its vocabulary, where nothing states its languages."""
        return True

    def unread(self, text: str) -> str | None:
        """What the text is in, if this cannot read it."""
        if languages := self.languages or self.recorded():
            return foreign_language(text, languages)
        parts = main_parts(text)
        if not parts or any(map(self.knows, parts)):
            return None
        return f"this text in {script_name(parts[0].script)}, whose words it lacks"

    def refusal(self, what: str) -> str:
        return f"{self.title} cannot read {what}. {self.advice}"


@cache
def _spacy_language(model: str) -> Languages:
    language = json.loads((spacy_folder(model) / "meta.json").read_bytes()).get("lang", "xx")
    return None if language in ("xx", "mul") else frozenset({language})


class _Spacy(Reader):
    def recorded(self) -> Languages:
        return _spacy_language(self.model)


@cache
def _vector_scripts(source: str) -> set[str]:
    from paraphrase.models.vectors import load_vectors
    from paraphrase.text.scripts import main_scripts

    words = list(load_vectors(source).rows)
    return {"Cjk", *main_scripts(words[:: 1 + len(words) // 2000])}


class _Vectors(Reader):
    def recorded(self) -> Languages:
        table = word2vec_file(self.model) or is_gensim_name(self.model)
        return None if table else _spacy_language(self.model)

    def knows(self, part: Part) -> bool:
        from paraphrase.models.vectors import load_vectors

        vectors = load_vectors(self.model)
        known = sum(word in vectors or word.lower() in vectors for word in part.words)
        if len(part.words) >= ENOUGH_WORDS:
            return known >= KNOWN * len(part.words)
        return bool(known) or part.script in _vector_scripts(self.model)


@cache
def _card_languages(folder: Path) -> Languages:
    """A card that says `multilingual` and lists a few seldom lists them all."""
    from huggingface_hub import metadata_load

    weights = folder / "model.safetensors"
    dense = (folder / "2_Dense").is_dir()
    if dense and weights.is_file() and sha256(weights) == _DISTILUSE_WEIGHTS:
        return _stated(hub.DISTILUSE)  # A copy of the default encoder, under any name.
    try:
        listed = (metadata_load(folder / "README.md") or {}).get("language") or []
    except Exception:  # There is no card, or its YAML is broken.
        return None
    names = listed if isinstance(listed, list) else [listed]
    codes = {str(name or "no").partition("-")[0].lower() for name in names}  # YAML's no is false.
    if len(codes) >= LONG_LIST:
        return frozenset({*codes, "zh"})
    return frozenset(codes) if codes and all(len(code) == 2 for code in codes) else None


@cache
def _tokenizer(folder: Path) -> Any:
    from transformers import AutoTokenizer

    try:
        return AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except Exception:  # Loading the model itself says what is wrong, if anything is.
        return None


@cache
def _english_alone(folder: Path) -> bool:
    """Whether the vocabulary has far fewer common words of any other Latin-script language."""
    from stopwordsiso import stopwords

    tokenizer = _tokenizer(folder)

    def share(language: str) -> float:
        words = [f" {w}" for w in stopwords(language) if w.isalpha() and 4 <= len(w) <= 6]
        tokens = tokenizer(words, add_special_tokens=False).input_ids
        return sum(len(ids) == 1 and ids != [tokenizer.unk_token_id] for ids in tokens) / len(words)

    others = "ca cs de es fi fr hu id it nl pl pt ro sv sw tr vi"
    # English models have at most 0.36 times their share of English, and multilingual ones about 1.
    return tokenizer is not None and max(map(share, others.split())) < share("en") / 2


@dataclass(frozen=True)
class _Network(Reader):
    revision: str | None = None
    owner: str = "cross-encoder"

    def _folder(self) -> Path:
        return hub.snapshot(self.model, self.revision, self.owner)

    def recorded(self) -> Languages:
        return _card_languages(self._folder())

    def knows(self, part: Part) -> bool:
        """Not if the tokenizer has no tokens for the letters, or must spell the words out."""
        if part.script == "Latin":
            foreign = foreign_language(" ".join(part.words), ENGLISH)
            return not (foreign and _english_alone(self._folder()))
        if (tokenizer := _tokenizer(self._folder())) is None:
            return True
        text = ("" if part.script == "Cjk" else " ").join(part.words)
        ids, letters = tokenizer.encode(text, add_special_tokens=False), len("".join(part.words))
        if ids.count(tokenizer.unk_token_id) > KNOWN * len(ids):
            return False
        if part.script in ("Cjk", "Hangul"):  # A sign is a syllable there.
            return len(ids) <= 1.5 * letters + 1
        return len(ids) < 0.9 * letters or (letters < ENOUGH_LETTERS and len(ids) <= 1.5 * letters)


def _spacy_stated(model: str) -> Languages:
    return ENGLISH if model == DEFAULT_MODEL else _stated(model)


def parser(model: str, key: str) -> Reader:
    advice = (
        f"Set {key} to a spaCy model for that language, or do without what needs it: "
        "`syntactic`, the measure `wordnet`, and lemmas."
    )
    return _Spacy(f"The spaCy model '{model}'", advice, _spacy_stated(model), model)


def vectors(source: str, family: str) -> Reader:
    other = "set features.semantic.measures to [embedding]" if family == "semantic" else ""
    advice = (
        f"Set features.{family}.vectors to vectors for that language, or "
        f"{other or 'leave the family out'}."
    )
    return _Vectors(f"The table of word vectors '{source}'", advice, _spacy_stated(source), source)


def encoder(model: str, revision: str | None, owner: str) -> Reader:
    title = f"The encoder '{model}'"
    advice = f"Set encoder.model to one that does: {WIDE_ENCODER} reads 109 languages."
    if tfhub.handles(model):
        return Reader(title, advice, _stated(model))
    return _Network(title, advice, _stated(model), model, revision, owner)


def cross_encoder(model: str, revision: str | None, key: str) -> Reader:
    advice = f"Set {key} to a multilingual model, such as {WIDE_CROSS_ENCODER}."
    return _Network(f"The model '{model}'", advice, _stated(model), model, revision)


FIXED = {
    "wordnet": Reader("WordNet", "Take `wordnet` out of features.semantic.measures.", ENGLISH),
    "meteor": Reader("METEOR's WordNet", "Set features.mt.metrics to [ter, chrf, nist].", ENGLISH),
    "eda": Reader(
        "EDA's WordNet", "Set augment.operations to [random_swap, random_deletion].", ENGLISH
    ),
    "english": Reader(
        "English stemming, stop word removal or expansion of contractions",
        "Set preprocess.language to the language's code, and use preprocess.other.",
        ENGLISH,
    ),
    "hindi": Reader("Hindi WordNet", "Set preprocess.hindi.synonyms to false.", frozenset({"hi"})),
}
