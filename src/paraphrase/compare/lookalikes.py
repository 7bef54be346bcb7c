"""Letters that pass for Latin ones, by Unicode's table of confusables."""

import unicodedata
from functools import cache

import regex

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN = regex.compile(r"\p{Latin}")
_OPTIONAL = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Arabic}\p{Hebrew}])\p{Mn}+|['’ʼ]")


@cache
def _table() -> dict[int, str]:
    from confusable_homoglyphs.confusables import confusables_data

    return {
        ord(fake): "I" if real == "l" and fake.isupper() else real  # The table has one for both.
        for fake, [first, *_] in confusables_data.items()
        if len(fake) == len(real := first["c"]) == 1
        and regex.match(r"[\p{Lu}\p{Ll}]", fake)
        and real.isascii()
        and real.isalpha()
        and not fake.isascii()
    }


def unmasked(text: str) -> str:
    """Text that is mostly Latin, with its look-alike letters put right. No character moves."""
    if text.isascii():
        return text
    plain = text.translate(_table())
    foreign = sum(not _LATIN.match(c) for word in _WORD.findall(plain) for c in word)
    if foreign > len(_LATIN.findall(text)):
        return text

    def restored(word: regex.Match[str]) -> str:
        latin = plain[word.start() : word.end()]
        return latin if latin.isascii() else word[0]

    return _WORD.sub(restored, text)


def key(word: str) -> str:
    """The same whatever a word's case, width, accents, apostrophes and look-alike letters."""
    if word.isascii():
        return word.lower().replace("'", "")
    folded = _OPTIONAL.sub("", unicodedata.normalize("NFKD", word.replace("´", "")).casefold())
    return folded.translate(_table())
