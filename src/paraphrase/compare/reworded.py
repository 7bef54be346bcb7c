"""Reworded sentences: those that a detector derives from their nearest source sentences."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from paraphrase.compare.document import Document
from paraphrase.compare.match import Match, Place
from paraphrase.compare.shortlist import Candidate, Shortlist
from paraphrase.compare.verbatim import MIN_WORDS
from paraphrase.detector.model import Detector
from paraphrase.models.readability import require_readable, sample

PASSAGE = 3  # The most source sentences that are read together.
LAG = 0.1  # After the passage, a candidate this far behind the nearest adds nothing.
LEEWAY = 0.2  # How far under the least similarity a match may be if it has a neighbour.


@dataclass
class Suspect:
    document: Document
    barred: Collection[int]
    """The sources that are this very file."""

    matches: list[Match]
    unjudged: list[str] = field(default_factory=list)
    """For each sentence that the detector cannot read, the reason."""

    nearest: int | None = None
    """The source that is nearest by embedding."""


@dataclass
class _Open:
    """A sentence with words that are not copied."""

    suspect: Suspect
    sentence: int
    text: str
    words: list[int]
    candidates: list[Candidate] = field(default_factory=list)


def _open_sentences(suspect: Suspect, detector: Detector) -> list[_Open]:
    found, document = [], suspect.document
    copied = {word for match in suspect.matches for word in match.words}
    for sentence, words in enumerate(document.sentences):
        if len(words) >= MIN_WORDS and (rest := [word for word in words if word not in copied]):
            text = document.wording(sentence)
            if objection := detector.objection((text, text)):
                suspect.unjudged.append(objection)
            else:
                found.append(_Open(suspect, sentence, text, rest))
    return found


def _add_candidates(
    sources: Sequence[Document], opened: list[list[_Open]], detector: Detector, count: int
) -> None:
    places = [
        Place(number, sentence)
        for number, source in enumerate(sources)
        for sentence, words in enumerate(source.sentences)
        if len(words) >= MIN_WORDS
    ]
    shortlist = Shortlist(sources, places, detector.encoder)
    texts = [[each.text for each in own] for own in opened]
    pools = [shortlist.pool(t, own[0].suspect.barred) for t, own in zip(texts, opened, strict=True)]
    every = [text for own in texts for text in own]
    readers = detector.encoder.readers() if detector.checks_language else []
    require_readable(readers, [(text, text) for text in sample(every)], "sentences")
    shortlist.embed(every, pools)
    for own, wording, pool in zip(opened, texts, pools, strict=True):
        nearness = defaultdict[int, float](float)
        for each, found in zip(own, shortlist.nearest(wording, pool, count), strict=True):
            each.candidates = [c for c in found if not detector.objection((c.text, each.text))]
            for candidate in found[:1]:
                nearness[candidate.place.source] += candidate.similarity
        own[0].suspect.nearest = max(nearness, key=nearness.__getitem__, default=None)


def _passage(each: _Open) -> list[Candidate]:
    """Several sentences of one source, as when a writer joins them."""
    found = [c for c in each.candidates if c.place.source == each.candidates[0].place.source]
    return found[:PASSAGE] if len(found) > 1 else []


def _settle(
    waiting: list[_Open],
    premises: Sequence[list[Candidate]],
    detector: Detector,
) -> list[_Open]:
    """Add a match for each sentence that the detector accepts, and give the others."""
    tried = [(each, own) for each, own in zip(waiting, premises, strict=True) if own]
    pairs = [(" ".join(c.text for c in sorted(own)), each.text) for each, own in tried]
    settled = set()
    for (each, own), chance in zip(tried, detector.derived(pairs), strict=True):
        if chance:
            places, figures = [c.place for c in own], (float(chance), own[0].similarity)
            each.suspect.matches.append(
                Match(each.sentence, each.words, places, "reworded", *figures)
            )
            settled.add(id(each))
    return [each for each in waiting if id(each) not in settled]


def _drop_lone(suspect: Suspect, min_similarity: float) -> None:
    """A rewrite follows its source's order. A far match that stands alone is mostly a mere fact."""
    by_sentence = defaultdict(list)
    for match in suspect.matches:
        by_sentence[match.sentence].append(match)

    def supported(match: Match) -> bool:
        source, sentence = match.places[0]
        return any(
            other.places[0].source == source
            and 0 <= (other.places[0].sentence - sentence) * step <= 2
            for step in (-1, 0, 1)
            for other in by_sentence[match.sentence + step]
            if other is not match
        )

    suspect.matches = [m for m in suspect.matches if m.similarity >= min_similarity or supported(m)]


def add_reworded(
    sources: Sequence[Document],
    suspects: Sequence[Suspect],
    detector: Detector,
    *,
    candidates: int,
    min_similarity: float,
) -> None:
    """Training corpora hold few unrelated pairs, so a detector's verdict on one means little.

    `min_similarity` keeps those from it.
    """
    if not (opened := list(filter(None, (_open_sentences(s, detector) for s in suspects)))):
        return
    _add_candidates(sources, opened, detector, candidates)

    def at(each: _Open, rank: int) -> list[Candidate]:
        behind = [c.similarity - LAG for c in each.candidates[:1] if detector.reads_passages]
        floor = max([min_similarity - LEEWAY * detector.reads_passages, *behind])
        return [c for c in each.candidates[rank : rank + 1] if c.similarity >= floor]

    waiting = [each for own in opened for each in own if at(each, 0)]
    for rank in range(max((len(each.candidates) for each in waiting), default=0)):
        waiting = _settle(waiting, [at(each, rank) for each in waiting], detector)
        if rank == 0 and detector.reads_passages:
            waiting = _settle(waiting, list(map(_passage, waiting)), detector)
    for suspect in suspects:
        _drop_lone(suspect, min_similarity)
