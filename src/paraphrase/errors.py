"""The error for mistakes that a user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """Shown as one message with no traceback, so it names the cause and what to do."""


class PairError(UserError):
    """A fault that one pair brings out. `pair` is its two sentences, or its row in a table."""

    def __init__(self, fault: str, pair: tuple[str, str] | int) -> None:
        super().__init__(fault, pair)
        self.fault, self.pair = fault, pair

    def __str__(self) -> str:
        return self.naming()

    def naming(self, name: str = "") -> str:
        if isinstance(self.pair, int):
            return f"{self.fault}\nThat is for the pair {name or f'in row {self.pair + 1}'}."
        first, second = (text[:300] for text in self.pair)
        return f"{self.fault}\nThat is for the pair{name and ' '}{name}:\n  {first}\n  {second}"


def nearest(given: object, choices: Iterable[str]) -> str:
    """A sentence that points from a misspelt name to the closest valid one."""
    choices = list(choices)
    if not choices:
        return "Nothing can be set here."
    folded = {choice.lower(): choice for choice in reversed(choices)}
    closest = folded[get_close_matches(str(given).lower(), folded, n=1, cutoff=0)[0]]
    return f"The nearest valid choice is '{closest}' (of {', '.join(choices)})."
