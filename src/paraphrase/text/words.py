"""Words and numbers in any script, those written without spaces too."""

import unicodedata

import regex

_OTHER_WIDTH = regex.compile("[\uff01-\uffee]+")
# Line-break class SA is that of Thai, Lao, Khmer, Burmese and their relatives.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Line_Break=SA}]+")
# A Han character is a word of its own, which scored 1.5 points above ICU's Chinese words in
# cross-validation on LCQMC. So is a mark that ends a word with no space, as in Tibetan and Amharic.
_ALONE = regex.compile(
    r"\p{Han}|[\p{P}&&[\u0589\u060c\u061b\u061f\u06d4\u0df4-\u1cff\u3000-\u30ff\ufe10-\ufe6f]]",
    regex.V1,
)

# A minus or a bare decimal point counts only where it cannot be a dash or a full stop.
_SIGN = r"(?<![\p{L}\p{M}\p{N}\p{Pd}\p{Pe}%.])[-\u2212\u2010-\u2013](?=\p{Sc}?\.?\d)"
_BARE_POINT = r"(?<![\p{L}\p{M}\p{N}\p{Pe}%.”’])\.\d+"
_NUMBER = regex.compile(
    rf"(?P<sign>{_SIGN}\p{{Sc}}?)?(?:"
    r"(?P<european>\d{1,3}(?:\.\d{3}){2,}(?:,\d+)?(?![.\d])|(?<!\d,)\d+,\d{1,2}(?!,?\d))"
    r"|\d+(?:(?:,\d{2,3})*,\d{3}(?!\d))?(?:\.\d+)?"  # 1,000,000 and 10,00,000 alike.
    rf"|{_BARE_POINT})"
)
_ARABIC_MARKS = str.maketrans("\u066b\u066c", ".,")
_EUROPEAN_MARKS = str.maketrans(",", ".", ".")
WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_TOKEN = regex.compile(
    rf"(?:{_SIGN})?(?:\d+(?:[.,:]\d+)+|{_BARE_POINT}|[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]+)|\S"
)


def _cut(run: regex.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    return f" {' '.join(WordBreaker(run[0], 'und'))} "


def segment(text: str) -> str:
    """With spaces between the words of scripts that have none, by ICU's dictionaries."""
    if text.isascii():
        return text
    narrow = _OTHER_WIDTH.sub(_narrowed, text)
    spaced = _ALONE.sub(r" \g<0> ", _UNSPACED.sub(_cut, narrow))
    return text if spaced == text else " ".join(spaced.split())


def _narrowed(run: regex.Match[str]) -> str:
    """Full-width punctuation brings its own space."""
    spaced = regex.sub(r"[！？；（）]|(?<!\d)，|，(?!\d)", r" \g<0> ", run[0])
    return unicodedata.normalize("NFKC", spaced)


def tokens(text: str) -> list[str]:
    """Numbers with their signs, words with their vowel signs and joiners, and single marks."""
    return _TOKEN.findall(text)


def numbers(text: str) -> set[float]:
    """The values of the numbers that are written in digits, of any script."""
    found = set()
    for number in _NUMBER.finditer(text.translate(_ARABIC_MARKS)):
        digits = number[0].removeprefix(number["sign"] or "")
        digits = (
            digits.translate(_EUROPEAN_MARKS) if number["european"] else digits.replace(",", "")
        )
        found.add(-float(digits) if number["sign"] else float(digits))
    return found


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
