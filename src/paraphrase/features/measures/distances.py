"""SciPy's distances between sentence embeddings, for all pairs at once."""

import numpy as np

from paraphrase.arithmetic import ratios


def embedding_distances(a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """Row by row. Jaccard, as SciPy defines it, compares which coordinates are not zero."""
    a, b = a.astype(float), b.astype(float)
    gap = np.abs(a - b)
    lengths = np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))
    return {
        "emb_cosine": ratios(lengths - (a * b).sum(axis=1), lengths).clip(0, 2),
        "emb_cityblock": gap.sum(axis=1),
        "emb_jaccard": ratios(((a != 0) ^ (b != 0)).sum(axis=1), ((a != 0) | (b != 0)).sum(axis=1)),
        "emb_canberra": ratios(gap, np.abs(a) + np.abs(b)).sum(axis=1),
        "emb_euclidean": np.sqrt((gap * gap).sum(axis=1)),
        "emb_minkowski": np.cbrt((gap * gap * gap).sum(axis=1)),
        "emb_braycurtis": ratios(gap.sum(axis=1), np.abs(a + b).sum(axis=1)),
    }
