"""Copied passages: runs of the same words, whatever the sentence boundaries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import regex

from paraphrase.compare.document import Document
from paraphrase.compare.match import Match, Place

RUN = 5  # Words. Shorter runs, such as "on the other hand", occur by chance.
MIN_WORDS = 4  # Of a whole sentence. Shorter ones, such as headings, do too.
GAP, RESUMED = 2, 3  # After a slip of up to 2 words, a passage goes on if the next 3 agree.
# Places of one run, in all and in one source. More would make repetitive text take quadratic time.
OCCURRENCES, PER_SOURCE = 50, 5
LONG_RUN = 8  # A shorter one needs two words that are not English stop words.
_HAN = regex.compile(r"\p{Han}")


class _Run(NamedTuple):
    length: int
    source: int
    start: int


def _grams(words: Sequence[str]) -> Iterator[int]:
    return map(hash, zip(*(words[n:] for n in range(RUN)), strict=False))


def _short(document: Document) -> Iterator[tuple[int, int]]:
    """Whole sentences that are too short for a run: each one's first word, and its key."""
    for words in document.sentences:
        if MIN_WORDS <= len(words) < RUN:
            yield words.start, hash(tuple(document.words[words.start : words.stop]))


def _telling(document: Document, run: range) -> bool:
    """Not if it is a stock phrase, such as "at the end of the", or one name in Han characters."""
    from spacy.lang.en.stop_words import STOP_WORDS

    own = document.sentences[document.sentence_of(run.start)]
    words = document.words[run.start : run.stop][: 2 * LONG_RUN]
    size = sum(0.5 if _HAN.match(word) else 1 for word in words)
    rare = sum(word not in STOP_WORDS for word in words)
    return own == run or size >= LONG_RUN or (size >= RUN and rare >= 2)


def _agreeing(ours: Sequence[str], at: int, theirs: Sequence[str], start: int, step: int) -> int:
    n = 0
    while 0 <= at < len(ours) and 0 <= start < len(theirs) and ours[at] == theirs[start]:
        n, at, start = n + 1, at + step, start + step
    return n


def _resumed(
    ours: Sequence[str], at: int, theirs: Sequence[str], start: int, step: int
) -> Iterator[tuple[int, int]]:
    """The places that agree past a slip, from the first two that do not."""
    for skipped, dropped in ((a, b) for a in range(GAP + 1) for b in range(GAP + 1)):
        i, j = at + step * skipped, start + step * dropped
        if RESUMED <= (length := _agreeing(ours, i, theirs, j, step)) < RUN:
            yield from ((i + step * n, j + step * n) for n in range(length))
            return


class Index:
    def __init__(self, sources: Sequence[Document]) -> None:
        self.sources = sources
        self._places: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for number, source in enumerate(sources):
            for start, gram in (*enumerate(_grams(source.words)), *_short(source)):
                places = self._places[gram]
                full = len(places) >= PER_SOURCE and places[-PER_SOURCE][0] == number
                if len(places) < OCCURRENCES and not full:
                    places.append((number, start))

    def _runs(self, suspect: Document, barred: Collection[int]) -> Iterator[tuple[int, _Run]]:
        """The longest from each word on. Of equals, that of the source with the most in common."""
        found: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for at, gram in (*enumerate(_grams(suspect.words)), *_short(suspect)):
            found[at] += (place for place in self._places.get(gram, ()) if place[0] not in barred)
        shared = Counter(source for places in found.values() for source in dict(places))
        end = 0
        for at in sorted(found):
            if found[at] and at + RUN > end:
                runs = (
                    _Run(_agreeing(suspect.words, at, self.sources[n].words, start, 1), n, start)
                    for n, start in found[at]
                )
                best = max(runs, key=lambda run: (run.length, shared[run.source]))
                if _telling(suspect, range(at, at + best.length)):
                    end = max(end, at + best.length)
                    yield at, best

    def copied(self, suspect: Document, barred: Collection[int]) -> list[Match]:
        """A match for each suspect sentence and each source sentence that it has words from."""
        runs, origins = list(self._runs(suspect, barred)), dict[int, tuple[int, int]]()
        for at, run in sorted(runs, key=lambda found: found[1].length):
            origins |= {at + n: (run.source, run.start + n) for n in range(run.length)}
        for at, (length, source, start) in runs:
            for edge, step in ((length, 1), (-1, -1)):
                theirs = self.sources[source].words
                for i, j in _resumed(suspect.words, at + edge, theirs, start + edge, step):
                    origins.setdefault(i, (source, j))

        grouped: dict[tuple[int, Place], list[int]] = defaultdict(list)
        for word, (source, origin) in sorted(origins.items()):
            place = Place(source, self.sources[source].sentence_of(origin))
            grouped[suspect.sentence_of(word), place].append(word)
        return [
            Match(sentence, words, [place], "verbatim", origins=[origins[w][1] for w in words])
            for (sentence, place), words in grouped.items()
        ]
