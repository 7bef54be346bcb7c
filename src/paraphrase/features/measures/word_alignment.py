"""Word alignment by the cosine of word vectors, with each word weighted by its IDF."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from paraphrase.arithmetic import ratio
from paraphrase.features.base import State
from paraphrase.features.idf import idf
from paraphrase.models.vectors import WordVectors

LINK = 0.5
"""The least cosine at which two aligned words count as a link."""


def align(a: list[str], b: list[str], vectors: WordVectors, state: State) -> dict[str, float]:
    """The features of the distinct words of two sentences; none if either has no word."""
    if not a or not b:
        return {}
    # One order for both, so that ties in the assignment break alike if the sentences swap.
    a, b = sorted(list(dict.fromkeys(words)) for words in (a, b))
    same = np.equal.outer(np.array(a), np.array(b))
    cosines = np.where(same, 1, (_rows(a, vectors) @ _rows(b, vectors).T).clip(0, 1))
    weights_a, weights_b = (np.array([idf(word, state) for word in words]) for words in (a, b))

    forward, backward = _greedy(cosines, same, weights_a), _greedy(cosines.T, same.T, weights_b)
    found = {
        f"align_{name}_{end.__name__}": end(forward[name], backward[name])
        for name in forward
        for end in (min, max)
    }
    left, right = linear_sum_assignment(cosines, maximize=True)
    matched = cosines[left, right]
    aligned = matched @ (weights_a[left] + weights_b[right])
    found["align_one_to_one"] = ratio(aligned, weights_a.sum() + weights_b.sum())
    links = right[matched >= LINK]
    crossings = np.triu(links[:, None] > links).sum()
    found["align_crossings"] = ratio(crossings, len(links) * (len(links) - 1) / 2)
    return found


def _greedy(cosines: np.ndarray, same: np.ndarray, weights: np.ndarray) -> dict[str, float]:
    """Each word takes its closest word of the other sentence."""
    best = cosines.max(axis=1)
    own, other = ~same.any(axis=1), ~same.any(axis=0)
    substitutes = cosines[own][:, other].max(axis=1, initial=0)
    return {
        "coverage": ratio(best @ weights, weights.sum()),
        "weakest": float(((1 - best) * weights).max()),
        "substitutes": ratio(substitutes @ weights[own], weights[own].sum()) if own.any() else 1,
    }


def _rows(words: list[str], vectors: WordVectors) -> np.ndarray:
    """An unknown word gets zeros, and so matches only itself."""
    rows = np.zeros((len(words), vectors.table.shape[1]))
    known = [n for n, word in enumerate(words) if word in vectors]
    rows[known] = vectors.unit(words[n] for n in known)
    return rows
