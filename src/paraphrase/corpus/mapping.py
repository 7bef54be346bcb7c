"""The user's own rules for labels: leave some out, merge others, and cut scores at thresholds."""

from bisect import bisect_right
from collections.abc import Collection

from paraphrase.corpus.labels import as_number, find_class, is_missing, same_label
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError, nearest


def _covers(entry: str, label: str) -> bool:
    """An entry is a label however it is spelt, or a range of scores such as `2..3.5`."""
    low, _, high = entry.partition("..")
    start, score, end = map(as_number, (low, label, high))
    if start is None or end is None:
        return same_label(label, entry)
    return score is not None and start <= score <= end


def _rules(settings: ReadSettings) -> list[tuple[str, str | None]]:
    merged = [(entry, name) for name, entries in settings.merge.items() for entry in entries]
    return [*merged, *((entry, None) for entry in settings.leave_out)]


def relabel(labels: Collection[str], settings: ReadSettings) -> dict[str, str | None]:
    """What each label of a file becomes; None if its pairs are left out. Rules do not chain."""
    scores = {label: as_number(label) for label in labels}
    scale = [*settings.thresholds, *(s for s in scores.values() if s is not None and s != -1)]
    # On a scale that starts at 0, -1 is Hugging Face's mark for no label.
    signed = min(scale, default=0) < 0 or 0 in settings.thresholds
    found: dict[str, str | None] = {}
    for label, score in scores.items():
        targets = {target for entry, target in _rules(settings) if _covers(entry, label)}
        if len(targets) > 1:
            raise UserError(
                f"the label '{label.strip()}' falls under more than one rule of {option('merge')} "
                "and --leave-out. Keep one."
            )
        if targets:
            found[label] = targets.pop()
        elif settings.thresholds and score is not None and (signed or score != -1):
            found[label] = str(bisect_right(settings.thresholds, score))
        else:
            found[label] = label
    return found


def cut_classes(settings: ReadSettings) -> list[str] | None:
    """The classes, where thresholds fix them."""
    bands = map(str, range(len(settings.thresholds) + 1))
    return list(dict.fromkeys([*bands, *settings.merge])) if settings.thresholds else None


def require_use(labels: Collection[str], settings: ReadSettings) -> None:
    """Refuse a rule that is probably misspelt: it meets no label, and some label meets no rule."""
    entries = [entry for entry, _ in _rules(settings)]
    untouched = [
        label.strip()
        for label in labels
        if not any(_covers(entry, label) for entry in entries)
        and not find_class(label, list(settings.merge))
    ]
    for entry in entries:
        if untouched and not is_missing(entry) and not any(_covers(entry, x) for x in labels):
            raise UserError(
                f"corpus.read: no pair has the label '{entry}' that `merge` or `leave_out` names. "
                f"{nearest(entry, sorted(set(untouched))[:20])} Put quotes around a label that "
                "holds a comma."
            )
