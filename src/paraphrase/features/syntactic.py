"""Dependency relation overlap: the three syntactic features of Saha and Bharadwaja Kumar."""

from collections.abc import Sequence
from typing import ClassVar

from paraphrase.arithmetic import ratio
from paraphrase.features.base import Columns, Family, Need, State
from paraphrase.features.counting import as_columns
from paraphrase.features.dependencies import dependency_triples
from paraphrase.text.sentence import Pair, Sentence


class Syntactic(Family):
    one_sided: ClassVar[bool] = True

    def needs(self) -> set[Need]:
        return {"parse"}

    def features(self) -> dict[str, str]:
        return {
            "dep_precision": "Dependency precision",
            "dep_recall": "Dependency recall",
            "dep_f": "Dependency F-measure",
        }

    def score(self, pairs: Sequence[Pair], state: State, *, ascii_only: bool) -> Columns:
        return as_columns(self.features(), (_relation_overlap(a, b) for a, b in pairs))


def _relation_overlap(a: Sentence, b: Sentence) -> list[float]:
    in_a, in_b = dependency_triples(a), dependency_triples(b)
    shared = len(in_a & in_b)
    precision, recall = ratio(shared, len(in_a)), ratio(shared, len(in_b))
    return [precision, recall, ratio(2 * precision * recall, precision + recall)]
