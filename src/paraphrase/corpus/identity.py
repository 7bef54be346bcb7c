"""Recognising a corpus by content."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

FINGERPRINTS = Path(__file__).parent / "msrp.fingerprints"
"""The `fingerprints` of MSRP's 5,801 pairs, sorted and joined. No text can be read from them."""

_FINGERPRINT_BYTES = 6  # One pair in 10^10 from another corpus matches by chance.


def checksum(*tables: pd.DataFrame) -> str:
    """SHA-256 of the sentences and labels in order, so the same in every file format."""
    digest = hashlib.sha256()
    for pairs in tables:
        for column in ("sentence1", "sentence2", "label"):
            digest.update(json.dumps(pairs[column].tolist()).encode())
    return digest.hexdigest()


def fingerprints(pairs: pd.DataFrame) -> Iterator[bytes]:
    """A short hash of each pair that ignores its order, case, punctuation and tokenisation."""
    for pair in zip(pairs["sentence1"].tolist(), pairs["sentence2"].tolist(), strict=True):
        letters = sorted(re.sub("[^a-z0-9]+", "", sentence.lower()) for sentence in pair)
        yield hashlib.sha256(" ".join(letters).encode()).digest()[:_FINGERPRINT_BYTES]


def holds_msrp(pairs: pd.DataFrame) -> bool:
    """Whether any of these pairs is one of MSRP's."""
    joined, size = FINGERPRINTS.read_bytes(), _FINGERPRINT_BYTES
    msrp = {joined[start : start + size] for start in range(0, len(joined), size)}
    return not msrp.isdisjoint(fingerprints(pairs))
