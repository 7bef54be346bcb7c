"""Telling the user about inputs that were too long for a model."""

import numpy as np
from numpy.typing import ArrayLike

from paraphrase.progress import note


def note_truncation(tokens: ArrayLike, limit: float, noun: str) -> np.ndarray:
    """Say how many of these numbers of tokens pass the limit, and give them cut to it."""
    lengths = np.asarray(tokens)
    if cut := int((lengths > limit).sum()):
        plural, verb = "s" if len(lengths) > 1 else "", "were" if cut > 1 else "was"
        note(f"{cut:,} of {len(lengths):,} {noun}{plural} {verb} cut to {limit:,} tokens.")
    return np.minimum(lengths, limit).astype(int)
