"""The detector `general`: a pair is a paraphrase if each sentence says all that the other does."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from paraphrase.detector.locate import GENERAL
from paraphrase.detector.model import Detector
from paraphrase.general.head import SHIPPED, Head, both_ways
from paraphrase.general.judge import one_way, two_ways
from paraphrase.general.network import LABELS
from paraphrase.general.reader import MODEL, load_reader
from paraphrase.models.readers import cross_encoder
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.hub import describe
from paraphrase.text.visible import visible
from paraphrase.text.words import tokens

MAX_TOKENS = 512  # Of a pair. The network was trained on no longer text.
_MEANINGFUL = regex.compile(r"[\w\p{S}%]")


class Direction(NamedTuple):
    """Whether one sentence, the premise, says all that the other does."""

    premise: int
    """1 or 2."""

    holds: bool
    probability: float
    label: str
    """The frozen network's own: entailment, neutral or contradiction."""

    words: list[str]
    """The other sentence's phrases that the premise lacks, or has in another place."""


def _unmatched(pair: tuple[str, str]) -> list[list[str]]:
    """Each sentence's phrases that do not line up with the other's."""
    if pair[0] > pair[1]:
        return _unmatched(pair[::-1])[::-1]
    a, b = (list(filter(_MEANINGFUL.search, tokens(visible(text)))) for text in pair)
    edits = Levenshtein.opcodes(*([word.casefold() for word in words] for words in (a, b)))
    same = edits.as_matching_blocks()
    starts = [(0, 0), *((block.a + block.size, block.b + block.size) for block in same)]
    parts = [(a[i : end.a], b[j : end.b]) for (i, j), end in zip(starts, same, strict=False)]
    return [[" ".join(part[side]) for part in parts if part[side]] for side in (0, 1)]


class General(Detector):
    reads_passages = True

    def __init__(self, head: Path = SHIPPED) -> None:
        super().__init__(GENERAL, ["0", "1"], "1")
        self._file, self._head = head, Head.load(head)
        self._scripts, self._readers = ["Latin"], [cross_encoder(MODEL, None, "")]

    @property
    def signature(self) -> dict[str, str]:
        precision = "int8" if load_reader().quantized else "float32"
        head = describe_local(self._file)
        return {"model": describe(MODEL, None), "head": head, "precision": precision}

    def objection(self, pair: tuple[str, str]) -> str | None:
        if found := super().objection(pair):
            return found
        if (count := len(load_reader().tokens(*pair))) > MAX_TOKENS:
            return (
                f"The pair has {count:,} tokens, and the detector {self.name} reads {MAX_TOKENS}, "
                "which is about 400 words. Use `paraphrase compare` for longer texts."
            )
        return None

    def _score(self, pairs: list[tuple[str, str]], table: Any) -> np.ndarray:
        chance, _ = two_ways(self._head, load_reader(), pairs)
        return np.column_stack([1 - chance, chance])

    def derived(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        """Where the network finds an entailment, or else the head a paraphrase."""
        head, reader = self._head, load_reader()
        rows = one_way(head, reader, pairs)
        chance = rows[:, 1:].softmax(1)[:, LABELS.index("entailment")].numpy()
        # A pair that fails in this order is no paraphrase, and needs no second reading.
        open_ = np.flatnonzero((chance <= 0.5) & (head.probability(rows[:, 0]) > 0.5))
        back = one_way(head, reader, [pairs[n][::-1] for n in open_])
        chance[open_] = head.probability(both_ways(rows[open_, 0], back[:, 0]))
        return chance * (chance > 0.5)

    def explain(self, a: str, b: str, **numbers: float) -> list[Direction]:
        """Both directions. If each is likely but the two together are not, the weaker fails."""
        [pair] = self._admit([(a, b)])
        [both], [rows] = two_ways(self._head, load_reader(), [pair])
        chances = self._head.probability(rows[:, 0])
        bar = 0.5 if both > 0.5 else max(0.5, chances.min())
        return [
            Direction(number, bool(chance > bar), float(chance), LABELS[row[1:].argmax()], words)
            for number, chance, row, words in zip(
                (1, 2), chances, rows, _unmatched(pair)[::-1], strict=True
            )
        ]
