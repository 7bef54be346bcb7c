"""What one sentence has and the other lacks.

Each measure is taken in both directions, and the lower and the higher value are the features.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Any

import regex

from paraphrase.arithmetic import ratio
from paraphrase.features.base import Columns, Family, State
from paraphrase.features.counting import as_columns, ngrams, numbered
from paraphrase.features.idf import count_documents, idf, idf_mass
from paraphrase.features.synonyms import shared_words
from paraphrase.text.sentence import Pair, Sentence
from paraphrase.text.words import WORD, numbers

# Hindi is spelt as `surface` has it, without nukta.
NEGATIONS = frozenset(
    {"no", "not", "cannot", "never", "none", "nobody", "nothing", "nowhere", "neither", "nor"}
    | {"without", "नहीं", "नही", "नहिं", "न", "ना", "मत", "बिना", "बगैर"}
)
_AUXILIARIES = "do|does|did|is|are|was|were|ha[sd]|have|ca|wo|sha|(c|w|sh)ould|must|might|need|ai"
ROUNDING = 0.05  # Numbers this close, relatively, may be one figure rounded in two ways.
SIMILAR_SPELLING = 70  # Of 100. It lets most inflections and transliterations meet.
WORD_ORDERS = (1, 2, 3)
CHARACTER_ORDERS = (2, 3, 4)
SURFACE_ORDERS = (1, 2)

MEASURES = {
    "numbers": "Numbers",
    "numbers_unmatched": "Unmatched numbers",
    "numbers_distant": "Numbers with none near them",
    "names": "Names",
    "names_unmatched": "Unmatched names",
    "negations_unmatched": "Unmatched negations",
    "words_unmatched": "Unmatched words",
    "idf_unmatched": "Unmatched IDF mass",
    "idf_unmatched_share": "Unmatched share of IDF mass",
    "idf_rarest": "IDF of the rarest unmatched word",
    "words_dissimilar": "Words with none spelt alike",
    "idf_dissimilar_share": "IDF share of words with none spelt alike",
    "runs_unmatched": "Unmatched runs",
    "run_unmatched": "Longest unmatched run",
    "run_idf": "Heaviest unmatched run",
    "run_at_edge": "Unmatched run at an end",
    "run_matched": "Longest matched run",
    "insertion_longest": "Longest insertion",
    "insertion_total": "Inserted words",
    "characters": "Characters",
    "characters_share": "Share of the pair's characters",
    **{f"coverage_{n}gram": f"Word {n}-gram coverage" for n in WORD_ORDERS},
    **{f"coverage_char{n}": f"Character {n}-gram coverage" for n in CHARACTER_ORDERS},
    **{f"coverage_surface{n}": f"Unprocessed {n}-gram coverage" for n in SURFACE_ORDERS},
}

# With any apostrophe, with none, or cut as tokenisers cut it.
_CONTRACTED_NOT = regex.compile(rf"(?i)n ?['’‘ʼ`´] ?t\b|\b(?:{_AUXILIARIES})nt\b|\bnoone\b")
_NUMERO = regex.compile(r"\b(?:(?i:no) ?\. ?|(?<=\w )No )#?\d")  # No. 1
_LITERAL_NUMBER = regex.compile(r"\d+(?:,\d{2,3}(?!\d))*(?:\.\d+)?")
_LITERAL_NOT = regex.compile(r"(?i)n['’]t\b")


class Mismatch(Family):
    literal: bool = False
    """Ignore signs, bare decimal points and decimal commas, `dont`, and what `No. 1` means."""

    def features(self) -> dict[str, str]:
        return {
            f"{name}_{end}": f"{title}, {word} side"
            for name, title in MEASURES.items()
            for end, word in (("min", "lower"), ("max", "higher"))
        }

    def fit(self, sentences: Iterable[Sentence]) -> State:
        return count_documents(sentences)

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        read = partial(_Contents, literal=self.literal)
        rows = (_both_ways(read(a), read(b), state) for a, b in pairs)
        return as_columns(self.features(), rows)


class _Contents:
    """One sentence's countable parts. Preprocessing may drop those that come from `surface`."""

    def __init__(self, sentence: Sentence, literal: bool) -> None:
        surface = sentence.segmented or sentence.surface
        cased = WORD.findall(surface)
        self.sentence = sentence
        self.words = sentence.words
        self.surface_words = [word.lower() for word in cased]
        self.names = {word.lower() for word in cased[1:] if word[0].isupper() and word != "I"}
        self.negations = sum(word in NEGATIONS for word in self.surface_words)
        if literal:
            self.numbers = {float(n.replace(",", "")) for n in _LITERAL_NUMBER.findall(surface)}
            self.negations += len(_LITERAL_NOT.findall(surface))
        else:
            self.numbers = numbers(surface)
            self.negations += len(_CONTRACTED_NOT.findall(surface)) - len(_NUMERO.findall(surface))
        self.grams: dict[str, Counter[Any]] = {
            **{f"{n}gram": Counter(ngrams(self.words, n)) for n in WORD_ORDERS},
            **{f"char{n}": Counter(ngrams(sentence.text, n)) for n in CHARACTER_ORDERS},
            **{f"surface{n}": Counter(ngrams(self.surface_words, n)) for n in SURFACE_ORDERS},
        }


def _both_ways(first: _Contents, second: _Contents, state: State) -> list[float]:
    common = {kind: (grams & second.grams[kind]).total() for kind, grams in first.grams.items()}
    forward, backward = (
        {
            **_surface(own, other),
            **_unmatched(own, other, state),
            **_insertions(own.words, other.words),
            **{f"coverage_{kind}": ratio(n, own.grams[kind].total()) for kind, n in common.items()},
        }
        for own, other in ((first, second), (second, first))
    )
    return [value for name in MEASURES for value in sorted((forward[name], backward[name]))]


def _surface(own: _Contents, other: _Contents) -> dict[str, float]:
    unmatched = own.numbers - other.numbers
    characters = len(own.sentence.surface)
    return {
        "numbers": len(own.numbers),
        "numbers_unmatched": len(unmatched),
        "numbers_distant": sum(
            all(abs(x - y) > ROUNDING * abs(x) for y in other.numbers) for x in unmatched
        ),
        "names": len(own.names),
        "names_unmatched": len(own.names.difference(other.surface_words)),
        "negations_unmatched": max(0, own.negations - other.negations),
        "characters": characters,
        "characters_share": ratio(characters, characters + len(other.sentence.surface)),
    }


def _unmatched(own: _Contents, other: _Contents, state: State) -> dict[str, float]:
    from rapidfuzz import fuzz, process

    distinct = set(own.words)
    unmatched = distinct - shared_words(own.sentence, other.sentence)
    dissimilar = [
        word
        for word in unmatched
        if not process.extractOne(
            word, other.words, scorer=fuzz.ratio, score_cutoff=SIMILAR_SPELLING
        )
    ]
    runs = [(lacking, list(run)) for lacking, run in groupby(own.words, unmatched.__contains__)]
    gaps = [run for lacking, run in runs if lacking]
    mass, whole = idf_mass(unmatched, state), idf_mass(distinct, state)
    return {
        "words_unmatched": len(unmatched),
        "idf_unmatched": mass,
        "idf_unmatched_share": ratio(mass, whole),
        "idf_rarest": max((idf(word, state) for word in unmatched), default=0),
        "words_dissimilar": len(dissimilar),
        "idf_dissimilar_share": ratio(idf_mass(dissimilar, state), whole),
        "runs_unmatched": len(gaps),
        "run_unmatched": max(map(len, gaps), default=0),
        "run_idf": max((idf_mass(gap, state) for gap in gaps), default=0),
        "run_at_edge": max((len(r) for lacking, r in runs[:1] + runs[-1:] if lacking), default=0),
        "run_matched": max((len(run) for lacking, run in runs if not lacking), default=0),
    }


def _insertions(own: list[str], other: list[str]) -> dict[str, float]:
    """Between words aligned in order, how many more `own` has: added content, not rewording."""
    from rapidfuzz.distance import LCSseq

    blocks = LCSseq.editops(*numbered(own, other)).as_matching_blocks()
    offsets = [0, *(block.a - block.b for block in blocks)]
    surpluses = [max(0, after - before) for before, after in pairwise(offsets)]
    return {"insertion_longest": max(surpluses), "insertion_total": sum(surpluses)}
