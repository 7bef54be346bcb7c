"""Which language a text is in, by its script and, where that is shared, by py3langid."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from paraphrase.text.scripts import script_of
from paraphrase.text.visible import visible
from paraphrase.text.words import WORD, segment

MIXED = "mul"  # ISO 639's code for several languages.

_WRITTEN_IN = {
    "Arabic": "ar fa ur ps ku ug sd",
    "Armenian": "hy",
    "Bengali": "bn as",
    "Cjk": "zh ja",
    "Cyrillic": "ru uk bg sr mk be kk ky mn tg tt ba",
    "Devanagari": "hi mr ne sa",
    "Ethiopic": "am ti",
    "Georgian": "ka",
    "Greek": "el",
    "Gujarati": "gu",
    "Gurmukhi": "pa",
    "Hangul": "ko",
    "Hebrew": "he yi",
    "Kannada": "kn",
    "Khmer": "km",
    "Lao": "lo",
    "Malayalam": "ml",
    "Myanmar": "my",
    "Oriya": "or",
    "Sinhala": "si",
    "Tamil": "ta",
    "Telugu": "te",
    "Thaana": "dv",
    "Thai": "th",
    "Tibetan": "bo dz",
}
_ALSO_LATIN = {"sr", "ku"}
_KANA = ("Hiragana", "Katakana", "Katakana-Hiragana", "Ideographic")
# Varieties that a model of the second language reads. Other three-letter codes are left aside.
_READ_AS = {"nn": "no", "nb": "no", "bs": "hr", "ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh"}

MAIN_SHARE = 1 / 3  # Of a text's words. A script with fewer is incidental, like a foreign name.
MIN_WORDS = 3  # Fewer say too little about a language.
ODDS = 100  # How much likelier than every allowed language another must be.
# No other language has these words, so most English needs no model.
_ENGLISH = re.compile(r"\b(the|and|with|that|this|they|you|she|from|what|which|were|been)\b", re.I)


class Part(NamedTuple):
    """The words of a text that are in one script."""

    script: str
    words: list[str]


@lru_cache(4096)
def main_parts(text: str) -> list[Part]:
    """The largest first. A text without letters has none."""
    found = defaultdict(list)
    for word in WORD.findall(segment(visible(text))):
        if letter := next(filter(str.isalpha, word), None):
            script = script_of(letter)
            found["Cjk" if script in _KANA else script].append(word)
    parts = sorted((Part(*part) for part in found.items()), key=lambda part: -len(part.words))
    least = MAIN_SHARE * sum(len(part.words) for part in parts)
    return [part for part in parts if len(part.words) >= least] or parts[:1]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _uses(language: str, script: str) -> bool:
    if script != "Latin":
        return language in _WRITTEN_IN.get(script, "").split()
    return language in _ALSO_LATIN or not any(_uses(language, other) for other in _WRITTEN_IN)


@cache
def _candidates(script: str) -> dict[str, str]:
    """The identifier's labels for this script, each with our code."""
    codes = {label: _READ_AS.get(label, label) for label in _identifier().labels}
    return {label: code for label, code in codes.items() if len(code) == 2 and _uses(code, script)}


def _chances(part: Part) -> Counter[str]:
    codes, found = _candidates(part.script), Counter[str]()
    for label, chance in _identifier().rank(("" if part.script == "Cjk" else " ").join(part.words)):
        if label in codes:
            found[codes[label]] += chance
    return found


@cache
def _among(languages: frozenset[str], script: str) -> set[str]:
    return {code for one in languages if _uses(code := _READ_AS.get(one, one), script)}


def script_name(script: str) -> str:
    return "Chinese or Japanese script" if script == "Cjk" else f"{script} script"


def _outside(part: Part, languages: frozenset[str]) -> str | None:
    allowed = _among(languages, part.script)
    if not allowed:
        return script_name(part.script)
    if len(part.words) < MIN_WORDS or allowed >= set(_WRITTEN_IN.get(part.script, "?").split()):
        return None
    if "en" in allowed and _ENGLISH.search(" ".join(part.words)):
        return None
    chances = _chances(part)
    if not allowed <= chances.keys():  # It could be one that the identifier does not know.
        allowed = allowed & chances.keys()
        if not allowed:
            return None
    [(best, chance)] = chances.most_common(1)
    foreign = chance > ODDS * max(chances[code] for code in allowed)
    return f"the language '{best}'" if foreign else None


def foreign_language(text: str, languages: frozenset[str]) -> str | None:
    """What the text is in, if that is clearly none of these languages."""
    if text.isascii() and "en" in languages and _ENGLISH.search(text):
        return None
    found = [_outside(part, languages) for part in main_parts(text)]
    return found[0] if found and all(found) else None


def lists(languages: Collection[str], language: str) -> bool:
    return _READ_AS.get(language, language) in {_READ_AS.get(one, one) for one in languages}


def likeliest(texts: Sequence[str]) -> Counter[str]:
    """How many of the texts are likeliest to be in each language."""
    found = Counter[str]()
    for parts in filter(None, map(main_parts, texts)):
        sole = _WRITTEN_IN.get(parts[0].script, MIXED).split()[0]
        found[next(iter(dict(_chances(parts[0]).most_common(1))), sole)] += 1
    return found
