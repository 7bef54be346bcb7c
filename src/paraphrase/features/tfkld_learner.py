"""What TF-KLD learns from labels: term weights, a latent space and a linear classifier."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import rel_entr
from sklearn.base import BaseEstimator
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from paraphrase.features.terms import SEPARATOR, SIDES

RIDGE_PENALTY = 3.0


class TfKldLearner(BaseEstimator):
    """Scores that stay the same when the two sentences are swapped."""

    def __init__(self, smoothing: float, dimensions: int, seed: int) -> None:
        self.smoothing = smoothing
        self.dimensions = dimensions
        self.seed = seed

    def fit(self, material: pd.DataFrame, y: Any) -> "TfKldLearner":
        y = np.asarray(y, dtype=int)
        a, b, terms = _count(material)
        either, both = (a + b).sign(), a.multiply(b).sign()
        weights, self.unseen_weight_ = kl_weights(either, both, y, self.smoothing)
        # A term of a single pair could only memorise that pair's label. It counts as unseen.
        known = either.sum(axis=0) > 1
        weights[~known] = self.unseen_weight_
        self.terms_, self.weights_ = terms[known].tolist(), weights[known]
        a, b = _weigh(a, weights)[:, known], _weigh(b, weights)[:, known]
        self.components_ = self._factorize(sparse.vstack([a, b], format="csr"))

        # Least squares on class indicators: closed-form, and defined even for an absent class.
        indicators = 2 * np.eye(max(2, y.max() + 1))[y] - 1
        sample = _sample_vector(a @ self.components_, b @ self.components_)
        classifier = Ridge(alpha=RIDGE_PENALTY).fit(sample, indicators)
        self.coef_, self.intercept_ = classifier.coef_, classifier.intercept_
        return self

    def transform(self, material: pd.DataFrame) -> pd.DataFrame:
        a, b, terms = _count(material)
        positions = pd.Index(self.terms_, dtype=object).get_indexer(terms)
        known = positions >= 0
        weights = np.append(self.weights_, self.unseen_weight_)[positions]  # -1 is the last.
        a, b = _weigh(a, weights), _weigh(b, weights)
        components = self.components_[positions[known]]
        u, v = a[:, known] @ components, b[:, known] @ components
        decisions = _sample_vector(u, v) @ self.coef_.T + self.intercept_
        if decisions.shape[1] == 2:
            columns = {"tfkld_decision": decisions[:, 1]}
        else:
            columns = {f"tfkld_decision_{k}": column for k, column in enumerate(decisions.T)}
        columns["tfkld_cosine"] = a.multiply(b).sum(axis=1)
        columns["tfkld_latent_cosine"] = (_unit(u) * _unit(v)).sum(axis=1)
        return pd.DataFrame(columns, index=material.index)

    def _factorize(self, sentences: Any) -> np.ndarray:
        """One row per term, one column per latent dimension."""
        rank = min(self.dimensions, *sentences.shape)
        if not sentences.count_nonzero():
            return np.zeros((sentences.shape[1], 1))
        return randomized_svd(sentences, rank, n_iter=3, random_state=self.seed)[2].T


def kl_weights(either: Any, both: Any, y: np.ndarray, smoothing: float) -> tuple[np.ndarray, float]:
    """Each term's weight, and that of an unseen term, from two 0/1 matrices of pairs by terms.

    A weight is KL(p || q), where p and q are the chances that the other sentence has the term too,
    given that one has it: p in the class that shares most terms, q in another. With more than
    two classes it is the mean over the others. Each chance is drawn towards its class's rate over
    all terms, as if the term had `smoothing` more occurrences.
    """
    chances = []
    for label in np.unique(y):
        shared = np.append(2 * both[y == label].sum(axis=0), 0)
        occurrences = np.append(either[y == label].sum(axis=0), 0) + shared / 2
        rate = (shared.sum() + 1) / (occurrences.sum() + 2)
        chances.append((shared + smoothing * rate) / (occurrences + smoothing))
    *others, p = sorted(chances, key=lambda chance: chance[-1])
    weights = np.mean([rel_entr(p, q) + rel_entr(1 - p, 1 - q) for q in others or [p]], axis=0)
    return weights[:-1], float(weights[-1])


def _count(material: pd.DataFrame) -> tuple[Any, Any, np.ndarray]:
    """Each side's term counts, and the sorted terms that are their columns."""
    texts = [text for side in SIDES for text in material[side]]
    sentences: list[list[str]] = [text.split(SEPARATOR) if text else [] for text in texts]
    flat = np.array([term for sentence in sentences for term in sentence], dtype=object)
    columns, terms = pd.factorize(flat, sort=True)
    starts = np.cumsum([0, *map(len, sentences)])
    counts = sparse.csr_array((np.ones(len(flat)), columns, starts), (len(sentences), len(terms)))
    counts.sum_duplicates()
    return counts[: len(material)], counts[len(material) :], terms


def _weigh(counts: Any, weights: np.ndarray) -> Any:
    weighted = sparse.csr_array(counts.multiply(weights))
    return normalize(weighted) if weighted.nnz else weighted


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _sample_vector(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    return np.hstack([u + v, np.abs(u - v)])
