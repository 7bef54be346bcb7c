"""Counts that show how a file was read, and what in it could distort an experiment."""

from collections import Counter, defaultdict
from typing import Any

import pandas as pd

from paraphrase.corpus.identity import holds_msrp
from paraphrase.corpus.read import PairFile
from paraphrase.corpus.sentences import pair_keys

PREVIEW = 5


def summarise(file: PairFile) -> dict[str, Any]:
    pairs = file.pairs
    labels = pairs["label"].tolist() if "label" in pairs else []
    keys = pair_keys(pairs)
    classes: defaultdict[frozenset[str], set[str]] = defaultdict(set)
    for key, label in zip(keys, labels, strict=False):
        classes[key].add(label)
    conflicting = {key for key, found in classes.items() if len(found) > 1}
    return {
        "format": file.format,
        "columns": file.columns,
        "unused_columns": file.unused,
        "title_rows": file.titles,
        "rows": len(pairs),
        "skipped": file.skipped,
        "left_out": file.left_out,
        "labels": dict(sorted(Counter(labels).items())),
        "sentences": len(set().union(*keys)),
        "longest_sentence": max(int(pairs[side].str.len().max()) for side in pairs.columns[1:3]),
        "duplicates": len(keys) - len(set(keys)),
        "conflicting_labels": len(conflicting),
        "conflicting_ids": [
            pair_id for pair_id, key in zip(pairs["id"], keys, strict=True) if key in conflicting
        ],
        "duplicate_ids": int(pairs["id"].duplicated().sum()),
        "from_msrp": holds_msrp(pairs),
        "preview": [
            {**row, "label": row.get("label")} for row in pairs.head(PREVIEW).to_dict("records")
        ],
    }


def overlap(pairs: pd.DataFrame, other: pd.DataFrame) -> dict[str, int]:
    """How much of `other`, such as a test file, is also in `pairs`."""
    ours, theirs = set(pair_keys(pairs)), pair_keys(other)
    sentences = set().union(*ours)
    return {
        "rows": len(theirs),
        "same_pairs": sum(key in ours for key in theirs),
        "pairs_sharing_a_sentence": sum(not sentences.isdisjoint(key) for key in theirs),
        "shared_sentences": len(sentences & set().union(*theirs)),
    }
