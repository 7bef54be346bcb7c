"""The frozen network and the head together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from paraphrase.general.head import Head, both_ways, parts_of
from paraphrase.general.network import LABELS
from paraphrase.general.reader import Reader, Reading

Pairs = Sequence[tuple[str, str]]
SAME = torch.tensor([20.0, *(label == "entailment" for label in LABELS)])
"""The row for a sentence and itself, which needs no reading."""


def row(head: Head, reading: Reading) -> Any:
    """The head's log-odds that the first sentence implies the second, then the network's logits."""
    members = head(reading.states, parts_of(reading.tokens), reading.logits[None])
    return torch.cat([members.mean(1), reading.logits])


def one_way(head: Head, reader: Reader, pairs: Pairs) -> Any:
    """A `row` for each ordered pair."""
    found = dict.fromkeys(pairs, SAME)
    new = [(a, b) for a, b in found if a.split() != b.split()]
    rows = reader.read(new, head.layers.tolist(), lambda reading: row(head, reading))
    found.update(zip(new, rows, strict=True))
    return torch.cat([torch.empty(0, len(SAME)), *(found[pair][None] for pair in pairs)])


def two_ways(head: Head, reader: Reader, pairs: Pairs) -> tuple[np.ndarray, Any]:
    """Each pair's probability of being a paraphrase, and its rows in the two orders."""
    rows = one_way(head, reader, [ordered for a, b in pairs for ordered in ((a, b), (b, a))])
    return head.probability(both_ways(rows[::2, 0], rows[1::2, 0])), rows.view(-1, 2, len(SAME))
