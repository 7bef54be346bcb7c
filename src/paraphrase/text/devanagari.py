"""Spelling variants of Devanagari."""

import re
import unicodedata

_NUKTA = "\u093c"
_HALANT = "\u094d"
_CHANDRABINDU = "\u0901"
_ANUSVARA = "\u0902"
# The two joiners, and the other invisible characters that word lists hold.
_INVISIBLE = "\u200c\u200d\u200b\u200e\u200f\u2060\ufeff\u00ad"

_OPTIONAL = re.compile(f"[{_NUKTA}{_INVISIBLE}]")
# A half nasal before a stop is also written as anusvara: हिन्दी and हिंदी.
_HALF_NASAL = re.compile(f"[ङञणन]{_HALANT}(?=[क-घच-झट-ढत-ध])|म{_HALANT}(?=[प-भ])")
_PHONETIC = str.maketrans(_CHANDRABINDU + "०१२३४५६७८९", _ANUSVARA + "0123456789", _HALANT)


def canonical(text: str) -> str:
    """The text in NFC, without nukta and joiners. It still reads as ordinary Hindi."""
    return unicodedata.normalize("NFC", _OPTIONAL.sub("", unicodedata.normalize("NFD", text)))


def phonetic(text: str) -> str:
    """`canonical`, with one sign for nasals, no halant, ASCII digits and lower-case Latin."""
    return _HALF_NASAL.sub(_ANUSVARA, canonical(text)).translate(_PHONETIC).lower()
