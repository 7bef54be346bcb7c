"""Turning labels as people write them into classes."""

import re
from collections import Counter
from collections.abc import Sequence

from paraphrase.corpus.settings import option
from paraphrase.errors import UserError, nearest

_BINARY = {
    **dict.fromkeys(("1", "true", "t", "yes", "y"), "1"),
    **dict.fromkeys(("0", "false", "f", "no", "n"), "0"),
}
_UNLABELLED = {"", "-1", "xx"}  # Hugging Face writes -1, and DPIL writes XX.
_PARAPHRASE = {"p", "paraphrase", "paraphrases", "equivalent", "duplicate", "yes", "true"}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_WHOLE = re.compile(r"-?\d+")
# A label that occurs once is a slip if two classes are this large, or are a repeated yes and no.
_ESTABLISHED = 10


def _key(label: str) -> str:
    """Equal for labels that differ only in case, surrounding spaces, or as 1 and 1.0 do."""
    label = label.strip().casefold()
    if _NUMBER.fullmatch(label) and (number := float(label.replace(",", "."))).is_integer():
        return str(int(number))
    return label


def find_class(label: str, classes: Sequence[str]) -> str | None:
    """The class that a label means, however it is spelt."""
    key = _key(label)
    exact = [name for name in classes if _key(name) == key]
    alike = [name for name in classes if key in _BINARY and _BINARY.get(_key(name)) == _BINARY[key]]
    return next(iter(exact + alike), None)


def paraphrase_class(classes: Sequence[str], given: str | None) -> str:
    if given is not None:
        found = find_class(given, classes)
        if found is None:
            raise UserError(f"corpus.positive: no class is '{given}'. {nearest(given, classes)}")
        return found
    if sorted(classes) == ["0", "1"]:
        return "1"
    candidates = [name for name in classes if _key(name) in _PARAPHRASE]
    if len(candidates) != 1:
        raise UserError(
            f"Which of the classes {', '.join(classes)} means paraphrase? "
            "Give it as corpus.positive in params.yaml."
        )
    return candidates[0]


def resolve(
    labels: Sequence[str], classes: Sequence[str] | None, *, binary: bool
) -> tuple[dict[str, str], dict[str, str]]:
    """Map each label of a file to its class, or else to what is wrong with it.

    Both maps are empty for an unlabelled file. `binary` says that the column asks yes or no.
    """
    spellings = Counter(labels)
    if all(_key(one) in _UNLABELLED and not find_class(one, classes or ()) for one in spellings):
        return {}, {}
    if classes is None:
        classes = _infer_classes(spellings, binary)
    names, faults = {}, {}
    all_binary = all(_key(name) in _BINARY for name in classes)
    for label in spellings:
        found = find_class(label, classes)
        if found is not None:
            names[label] = _BINARY[_key(found)] if all_binary else _tidy(found)
        elif not label.strip():
            faults[label] = "the label is empty, though other rows have one."
        else:
            problem = "means unlabelled" if _key(label) in _UNLABELLED else "is unknown"
            others = f"; the classes are {', '.join(sorted(classes)[:10])}" if classes else ""
            faults[label] = (
                f"the label '{label.strip()[:60]}' {problem}{others}. If it is a class, list all "
                f"classes with {option('classes')}."
            )
    return names, faults


def _tidy(label: str) -> str:
    key = _key(label)
    return key if _WHOLE.fullmatch(key) else label.strip()


def _infer_classes(spellings: Counter[str], binary: bool) -> list[str]:
    """The file's classes, each in its commonest spelling, without the labels that are slips."""
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}
    for label, count in spellings.most_common():
        key = _key(label)
        is_score = _NUMBER.fullmatch(key) and not _WHOLE.fullmatch(key)
        if key not in _UNLABELLED and not is_score:
            counts[key] += count
            names.setdefault(key, _tidy(label))

    yes_or_no = [key for key in counts if key in _BINARY]
    numbers = [key for key in counts if _WHOLE.fullmatch(key)]
    sure = sum(counts[key] for key in {*yes_or_no, *numbers})
    kept = list(counts)
    if len(yes_or_no) == len(counts) or (binary and yes_or_no):
        return [names[key] for key in yes_or_no]
    if numbers and 2 * sure >= counts.total():  # Then a word such as `NaN` is no class.
        kept = [key for key in counts if key in numbers or key in yes_or_no]

    established = [key for key in kept if counts[key] >= (2 if key in _BINARY else _ESTABLISHED)]
    if len(established) >= 2:
        kept = [key for key in kept if counts[key] > 1 or key in _BINARY]
    return [names[key] for key in kept]
