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
    scale = [s for label, s in scores.items() if s is not None and not is_missing(label)]
    # On a scale that starts at 0, -1 is Hugging Face's mark for no label.
    signed = min(scale, default=0) < 0 or min(settings.thresholds, default=1) <= 0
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
        elif (
            settings.thresholds
            and score is not None
            and (not is_missing(label) or (signed and score == -1))
        ):
            found[label] = str(bisect_right(settings.thresholds, score))
        else:
            found[label] = label
    _require_order(scores, found, settings)
    return found


def _require_order(
    scores: dict[str, float | None], found: dict[str, str | None], settings: ReadSettings
) -> None:
    """A rating 1 that no rule names must not slip into the class 1 of the ratings 4 and 5."""
    ruled = [(s, found[x]) for x, s in scores.items() if s is not None and found[x] != x]
    for label, score in scores.items():
        name = find_class(label, list(settings.merge))
        if score is None or name is None or any(_covers(e, label) for e, _ in _rules(settings)):
            continue
        for mate in (s for s, target in ruled if target == name and not settings.thresholds):
            low, high = sorted((score, mate))
            if any(low < s < high and target not in (name, None) for s, target in ruled):
                raise UserError(
                    f"no rule names the label '{label.strip()}', so it would join the class "
                    f"'{name}'. List it under its class in {option('merge')}."
                )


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
