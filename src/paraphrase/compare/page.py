"""The ranking, and each suspect beside its sources, with their shared words marked."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader

from paraphrase.compare.comparison import Comparison
from paraphrase.compare.document import Document
from paraphrase.compare.match import Match
from paraphrase.compare.reworded import Suspect


class Piece(NamedTuple):
    text: str
    mark: str = ""


def _pieces(document: Document, sentence: int, marks: Mapping[int, str]) -> Iterator[Piece]:
    extent = document.extent(sentence)
    at = extent.start
    for mark, run in groupby(document.sentences[sentence], marks.get):
        if mark:
            words = list(run)
            start, end = document.spans[words[0]][0], document.spans[words[-1]][1]
            yield Piece(document.text[at:start])
            yield Piece(document.text[start:end], mark)
            at = end
    yield Piece(document.text[at : extent.stop])


def _sides(comparison: Comparison, ours: Document, match: Match) -> dict[str, Any]:
    """Copied words are marked as such. In a rewording, so is each word that both sides have."""
    theirs = comparison.sources[match.places[0].source]
    sentences = sorted(place.sentence for place in match.places)
    if match.kind == "verbatim":
        our_marks, their_marks = (
            dict.fromkeys(w, "verbatim") for w in (match.words, match.origins)
        )
    else:
        own, given = (
            ours.sentences[match.sentence],
            [w for n in sentences for w in theirs.sentences[n]],
        )
        shared = {ours.words[w] for w in own} & {theirs.words[w] for w in given}
        our_marks = {w: "shared" for w in own if ours.words[w] in shared}
        their_marks = {w: "shared" for w in given if theirs.words[w] in shared}
    return {
        "match": match,
        "file": theirs.name,
        "suspect": _pieces(ours, match.sentence, our_marks),
        "source": [(n + 1, _pieces(theirs, n, their_marks)) for n in sentences],
    }


def _section(comparison: Comparison, suspect: Suspect) -> dict[str, Any]:
    document = suspect.document
    marks = {word: match.kind for match in suspect.matches for word in match.words}
    first = {match.sentence: n for n, match in reversed(list(enumerate(suspect.matches, 1)))}
    return {
        "rank": comparison.rank(suspect),
        "words": len(document.words),
        "unjudged": len(suspect.unjudged),
        "matches": [_sides(comparison, document, match) for match in suspect.matches],
        "text": [
            (first.get(n), _pieces(document, n, marks)) for n in range(len(document.sentences))
        ],
    }


def render(comparison: Comparison) -> str:
    environment = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    sections = [_section(comparison, suspect) for suspect in comparison.suspects]
    return environment.get_template("page.html").render(comparison=comparison, sections=sections)
