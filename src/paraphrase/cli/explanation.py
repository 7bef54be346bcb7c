"""What `paraphrase predict --explain` prints."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from paraphrase.detector.explain import Contribution
    from paraphrase.general.detector import Direction

FEATURES_SHOWN = 5
ORDINALS = {1: "first", 2: "second"}


def _features(contributions: Sequence["Contribution"]) -> Iterator[str]:
    for title, sign in (("Towards paraphrase", 1), ("Away from paraphrase", -1)):
        chosen = [c for c in contributions if sign * c.effect >= 0.0005][:FEATURES_SHOWN]
        yield f"\n{title}:" if chosen else f"\n{title}: nothing"
        for c in chosen:
            yield f"  {c.effect:+.3f}  {c.description}: {c.value:.3g} (typical {c.typical:.3g})"


def _directions(directions: Sequence["Direction"]) -> Iterator[str]:
    for each in directions:
        premise, other = ORDINALS[each.premise], ORDINALS[3 - each.premise]
        verb = "contradicts" if each.label == "contradiction" else "does not imply"
        yield (
            f"\n{'Holds' if each.holds else 'Fails'}: the {premise} sentence "
            f"{'implies' if each.holds else verb} the {other} "
            f"(probability that it implies it: {each.probability:.3f})"
        )
        yield f"  New or moved in the {other}: {' | '.join(each.words) or 'no word'}"


def lines(explanation: Sequence[Any]) -> Iterator[str]:
    return (_directions if hasattr(explanation[0], "premise") else _features)(explanation)
