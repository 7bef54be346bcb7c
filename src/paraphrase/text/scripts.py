"""Which writing systems a text is in."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

MAIN_SHARE = 0.1
"""A script with less than this share of the letters is incidental, like a foreign name."""


@cache
def script_of(character: str) -> str:
    # A letter's Unicode name starts with its script. NFKC first undoes full-width and styled forms.
    plain = unicodedata.normalize("NFKC", character)[0]
    return unicodedata.name(plain, "UNKNOWN").split()[0].title()


def main_scripts(texts: Iterable[str]) -> list[str]:
    """The commonest first."""
    counts = Counter(script_of(c) for text in texts for c in text if c.isalpha())
    return [name for name, count in counts.most_common() if count >= MAIN_SHARE * counts.total()]
