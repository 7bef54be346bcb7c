"""WordNet similarity of two sentences: each synset's best match, averaged both ways."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from paraphrase.features.measures.hierarchy import DEPTH, MEASURES, similarities
from paraphrase.features.measures.lesk import lesk
from paraphrase.models.synsets import FILES
from paraphrase.text.sentence import Parse

BLOCK = 100_000
"""Pairs of synsets scored at once, which bounds memory."""


def wordnet_similarity(pairs: Sequence[tuple[Parse, Parse]]) -> dict[str, np.ndarray]:
    senses = [(lesk(a), lesk(b)) for a, b in pairs]
    directions = [*senses, *((b, a) for a, b in senses)]
    totals = np.zeros((len(directions), len(MEASURES)))
    for pos in FILES:
        # A synset with none of its part of speech to meet scores 0.
        meetings = [
            (row, synset, other[pos])
            for row, (own, other) in enumerate(directions)
            if other[pos]
            for synset in own[pos]
        ]
        if meetings:
            rows, synsets, candidates = zip(*meetings, strict=True)
            np.add.at(totals, list(rows), _best(pos, synsets, candidates))
    counts = np.array([sum(map(len, own.values())) for own, _ in directions])
    forward, backward = np.split(totals / counts.clip(min=1)[:, None], 2)
    return {f"wn_{name}": (forward[:, n] + backward[:, n]) / 2 for n, name in enumerate(MEASURES)}


def _best(pos: str, synsets: Sequence[int], candidates: Sequence[list[int]]) -> np.ndarray:
    """Each synset's best scores against its candidates."""
    if pos not in DEPTH:  # Adjectives and adverbs have no hierarchy.
        return np.array([[own in others] for own, others in zip(synsets, candidates, strict=True)])
    sizes = np.array([len(others) for others in candidates])
    step = max(1, BLOCK // sizes.max())
    best = []
    for start in range(0, len(synsets), step):
        part = slice(start, start + step)
        first = np.repeat(synsets[part], sizes[part])
        second = np.fromiter(chain.from_iterable(candidates[part]), dtype=np.int64)
        starts = np.cumsum(sizes[part]) - sizes[part]
        best.append(np.maximum.reduceat(similarities(pos, first, second), starts))
    return np.concatenate(best)
