"""Refusing pairs that a model or a word list cannot read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from paraphrase.errors import UserError
from paraphrase.models.readers import ENGLISH, Reader
from paraphrase.progress import note
from paraphrase.text.languages import MIXED, likeliest, lists, looking_like

SAMPLE = 2000  # Pairs that are judged.
STRAYS = 0.05  # The share of pairs that may be unreadable.
ENOUGH_PAIRS = 20  # For their likeliest languages to show a corpus's.


def unread(reader: Reader, pair: tuple[str, str]) -> str | None:
    """Two short sentences may show together what neither shows alone."""
    return next(filter(None, map(reader.unread, (*pair, " ".join(pair)))), None)


def sample(pairs: Sequence[Any], size: int = SAMPLE) -> Sequence[Any]:
    """Drawn with a fixed seed, since a file's languages may take turns."""
    return pairs if len(pairs) <= size else Random(0).sample(list(pairs), size)


def unreadable(reader: Reader, pairs: Sequence[tuple[str, str]]) -> Counter[str]:
    """How many pairs are in each language or script that the reader lacks."""
    found = Counter(filter(None, (unread(reader, pair) for pair in pairs)))
    languages = reader.languages or reader.recorded()
    if languages and languages != ENGLISH and len(pairs) >= ENOUGH_PAIRS:
        # No one pair may tell Nepali from Hindi, but most of them lean the same way.
        voters = sample(pairs, 10 * ENOUGH_PAIRS)
        for code, votes in likeliest([" ".join(pair) for pair in voters]).most_common(1):
            share = votes / len(voters)
            if share > 2 / 3 and not lists(languages, code) and found.total() < len(pairs) / 2:
                return Counter({looking_like(code): round(share * len(pairs))})
    return found


def require_readable(
    readers: Iterable[Reader], pairs: Sequence[tuple[str, str]], noun: str = "pairs"
) -> None:
    """Refuse pairs of which more than a few strays are beyond a reader. Say so of those few."""
    judged, refusals = sample(pairs), []
    for reader in dict.fromkeys(readers):
        if found := unreadable(reader, judged):
            [(what, _)] = found.most_common(1)
            checked = " checked" * (len(judged) < len(pairs))
            share = f"{found.total():,} of the {len(judged):,} {noun}{checked}"
            if found.total() > STRAYS * len(judged):
                refusals.append(reader.refusal(f"{what} ({share})"))
            else:
                note(f"{reader.title} cannot read {share}, such as {what}.")
    _refuse(refusals)


def require_language(readers: Iterable[Reader], language: str) -> None:
    """What `preprocess.language` alone shows. As the default, English shows nothing."""
    if language not in ("en", MIXED):
        unfit = (r for r in readers if r.languages and not lists(r.languages, language))
        what = f"the language '{language}' of preprocess.language"
        _refuse([reader.refusal(what) for reader in unfit])


def _refuse(refusals: list[str]) -> None:
    if refusals:
        way_out = "To use a model on any text, set preprocess.check_language to false."
        raise UserError("\n".join([*refusals, way_out]))
