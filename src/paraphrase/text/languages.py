"""Which language a text is in, by its script and, where that is shared, by py3langid."""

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

MIN_WORDS = 3  # Fewer say too little about a language.
ODDS = 100  # How much likelier than every allowed language another must be.
# One word of the first kind and another of either show English, so most of it needs no model.
_ONLY_ENGLISH = {"the", "and", "with", "that", "this", "they", "you", "she", "from", "what"}
_ENGLISH = _ONLY_ENGLISH | {"a", "of", "to", "in", "is", "on", "for", "was", "it", "he", "are"}


class Part(NamedTuple):
    """The words of a text that are in one script."""

    script: str
    words: list[str]


def _script(name: str) -> str:
    return "Cjk" if name in _KANA else name


@lru_cache(4096)
def main_parts(text: str) -> list[Part]:
    """The heaviest, and those of over half its weight. A text without letters has none.

    Names and brands are often in another script, so they weigh little. So does a Han character.
    """
    found, weights = defaultdict(list), defaultdict[str, float](float)
    for at, word in enumerate(WORD.findall(segment(visible(text)))):
        letters = [character for character in word if character.isalpha()]
        script = _script(script_of(letters[0])) if letters else None
        if script and (script, len(letters)) != ("Greek", 1):  # That is a symbol.
            found[script].append(word)
            named = word[at == 0 :] != word[at == 0 :].lower()
            weights[script] += 0.25 if named else 0.5 if script == "Cjk" else 1
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    return [Part(s, found[s]) for s in ranked if 2 * weights[s] > weights[ranked[0]]]


def foreign_script(text: str, known: Collection[str]) -> str | None:
    """The text's main script, if none of its main ones is among these."""
    scripts = [part.script for part in main_parts(text)]
    foreign = scripts and known and set(map(_script, known)).isdisjoint(scripts)
    return script_name(scripts[0]) if foreign else None


def _plainly_english(text: str) -> bool:
    words = _ENGLISH.intersection((text[:1].lower() + text[1:]).split())
    return len(words) > 1 and not _ONLY_ENGLISH.isdisjoint(words)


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


def _odds_against(part: Part, allowed: set[str]) -> tuple[str, float]:
    """The likeliest language, and how much likelier it is than any of these."""
    chances = _chances(part)
    [(best, chance)] = chances.most_common(1)
    # One that the identifier does not know could be the text's.
    known = (chances[code] for code in allowed & chances.keys())
    return best, chance / max(1e-30, max(known, default=chance))


def _outside(part: Part, languages: frozenset[str]) -> str | None:
    allowed = _among(languages, part.script)
    if not allowed:
        return script_name(part.script)
    if len(part.words) < MIN_WORDS or allowed >= set(_WRITTEN_IN.get(part.script, "?").split()):
        return None
    best, odds = _odds_against(part, allowed)
    if odds <= ODDS:
        return None
    # Foreign names do not make a text foreign. Its other words must lean that way too.
    common = [word for word in part.words if word == word.lower()]
    if common and _odds_against(part._replace(words=common), allowed)[1] <= ODDS**0.5:
        return None
    return looking_like(best)


def looking_like(language: str) -> str:
    return f"text that looks like the language '{language}'"


@lru_cache(8192)  # Several readers of one language ask about the same texts in turn.
def foreign_language(text: str, languages: frozenset[str]) -> str | None:
    """What the text is in, if that is clearly none of these languages."""
    if "en" in languages and text.isascii() and _plainly_english(text):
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
