"""The error for mistakes that a user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """Shown as one message with no traceback, so it names the cause and what to do."""


def nearest(given: object, choices: Iterable[str]) -> str:
    """A sentence that points from a misspelt name to the closest valid one."""
    choices = list(choices)
    if not choices:
        return "Nothing can be set here."
    closest = get_close_matches(str(given).lower(), choices, n=1, cutoff=0)[0]
    return f"The nearest valid choice is '{closest}' (of {', '.join(choices)})."
