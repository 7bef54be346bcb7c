"""Translation Edit Rate (Snover et al. 2006), with the heuristics of Tercom and sacreBLEU.

sacreBLEU takes minutes on a long pair, since it fills a table in Python for each shift that it
tries. Here a word is one character, and RapidFuzz scores the shifts. The edit distance is exact,
where sacreBLEU's keeps within 25 words of the diagonal, so only long texts can score lower.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from paraphrase.features.counting import numbered

MAX_WORDS, MAX_DISTANCE = 10, 50  # Of one shift.
MAX_TRIED = 1000  # Shifts, over the whole search.


class _Alignment(NamedTuple):
    distance: int
    after: list[int]
    """For each number of reference words, how many of the hypothesis are used up with them."""

    wrong: int
    missed: int
    """Bit masks of the words of the hypothesis, and of the reference, that are not matched."""


def ter(reference: list[str], hypothesis: list[str]) -> float:
    """Edits per 100 words of the reference."""
    if not reference:
        return 100.0 * bool(hypothesis)
    target, text = numbered(reference, hypothesis)
    shifts = tried = 0
    while True:
        alignment, best = _align(target, text), (0, 0, 0, 0, text)
        for start, length, place in _shifts(target, text, alignment):
            if (tried := tried + 1) == MAX_TRIED:
                best = 0, 0, 0, 0, text  # A round that is cut short does not count.
                break
            moved = _move(text, start, length, place)
            left = Levenshtein.distance(target, moved, score_cutoff=alignment.distance)
            best = max(best, (alignment.distance - left, length, -start, -place, moved))
        if best[0] <= 0:
            return 100 * ((shifts + alignment.distance) / len(reference))
        shifts, text = shifts + 1, best[-1]


def _rows(target: str, text: str) -> Iterator[tuple[int, int]]:
    """The table of edit distances, as bit masks of where each row rises and falls (Myers 1999)."""
    everywhere, places = (1 << len(target)) - 1, dict.fromkeys(target, 0)
    for at, word in enumerate(target):
        places[word] |= 1 << at
    rises, falls = everywhere, 0
    yield rises, falls
    for word in text:
        equal = places.get(word, 0)
        free = (((equal & rises) + rises) ^ rises) | equal | falls
        grew, shrank = (falls | ~(free | rises)) << 1 | 1, (free & rises) << 1
        rises, falls = (shrank | ~(free | grew)) & everywhere, free & grew & everywhere
        yield rises, falls


def _align(target: str, text: str) -> _Alignment:
    """From the end back, Tercom prefers to pair two words, and then to drop one of `text`."""
    rows = list(_rows(target, text))

    def distance(i: int, j: int) -> int:
        (rises, falls), first = rows[i], (1 << j) - 1
        return i + (rises & first).bit_count() - (falls & first).bit_count()

    i, j = len(text), len(target)
    total = left = distance(i, j)
    after, wrong, missed = [0] * (j + 1), 0, 0
    while i or j:
        differ = not (i and j and text[i - 1] == target[j - 1])
        paired = bool(i and j) and distance(i - 1, j - 1) + differ == left
        dropped = not paired and bool(i) and distance(i - 1, j) + 1 == left
        cost = differ or not paired
        if not dropped:
            after[j], j = i, j - 1
            missed |= cost << j
        if paired or dropped:
            i -= 1
            wrong |= cost << i
        left -= cost
    return _Alignment(total, after, wrong, missed)


def _shifts(target: str, text: str, alignment: _Alignment) -> Iterator[tuple[int, int, int]]:
    """Each run with an error that the reference has nearby, with each place to move it to."""
    _, after, wrong, missed = alignment
    longest = (1 << MAX_WORDS) - 1
    unmatched = [missed >> at & longest for at in range(len(target))]
    for start, word in enumerate(text):
        errors, there = wrong >> start & longest, max(0, start - MAX_DISTANCE) - 1
        while errors and (there := target.find(word, there + 1, start + MAX_DISTANCE + 1)) >= 0:
            most = min(MAX_WORDS, len(text) - start, len(target) - there) if unmatched[there] else 0
            for length in range(1, most + 1):
                if text[start + length - 1] != target[there + length - 1]:
                    break
                run, in_place = (1 << length) - 1, start < after[there + 1] <= start + length
                if errors & run and unmatched[there] & run and not in_place:
                    places = dict.fromkeys(after[there : there + length + 1])
                    yield from ((start, length, place) for place in places)


def _move(text: str, start: int, length: int, place: int) -> str:
    rest = text[:start] + text[start + length :]
    at = place - length if place > start + length else place
    return rest[:at] + text[start : start + length] + rest[at:]
