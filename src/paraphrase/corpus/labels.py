"""Turning labels as people write them into classes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from paraphrase.corpus.settings import option
from paraphrase.errors import UserError, nearest

_BINARY = {
    **dict.fromkeys(("1", "true", "t", "yes", "y"), "1"),
    **dict.fromkeys(("0", "false", "f", "no", "n"), "0"),
}
# Hugging Face writes -1, DPIL XX, SNLI a dash, R NA, Excel #N/A, Python None, and MySQL \N.
_MISSING = re.compile(
    r"-1|-99+|xx|#?n/?a|n\.a\.?|<na>|#\S+[!?]|nan|null|none|\\n|missing|unlabell?ed|[-–—?._]*"
)
_PARAPHRASE = {"p", "paraphrase", "paraphrases", "equivalent", "duplicate", "yes", "true"}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")
_WHOLE = re.compile(r"-?\d+")
# A label that occurs once is a slip if two classes are this large, or are a repeated yes and no.
_ESTABLISHED = 10
SLIPS = 0.05  # Up to this share of a file's rows may be slips. More are part of its design.


def _key(label: str) -> str:
    """Equal for labels that differ only in case, surrounding spaces, or as 1 and 1.0 do."""
    if (number := as_number(label)) is not None and number.is_integer():
        return str(int(number))
    return re.sub(r"\s*,\s*", ",", label.strip().casefold())


def same_label(one: str, other: str) -> bool:
    number = as_number(one)
    return _key(one) == _key(other) or (number is not None and number == as_number(other))


def as_number(label: str) -> float | None:
    label = (
        unicodedata.normalize("NFKC", label)
        .strip()
        .lower()
        .removesuffix("%")
        .replace("\u2212", "-")
    )
    return float(label.replace(",", ".")) if _NUMBER.fullmatch(label) else None


def is_yes_or_no(label: str) -> bool:
    return _key(label) in _BINARY


def is_missing(label: str) -> bool:
    return bool(_MISSING.fullmatch(_key(label)))


def zero_is_the_paraphrase(names: Sequence[str]) -> bool:
    """By the names of the classes 0 and 1."""
    zero, one = map(_key, names)
    agreeing = re.match(r"(is.?)?(paraphrase|equivalent|duplicate|same|similar|entail|match)", zero)
    return bool(
        agreeing or zero in {*_PARAPHRASE, "1"} or re.match(r"(not|non|no)[-_ ]|different", one)
    )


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
            f"Which of the classes {', '.join(classes[:20])} means paraphrase? Give it with "
            f"--positive (corpus.positive in params.yaml). Or make two classes of them with "
            f"{option('merge')}, or of graded scores with --thresholds."
        )
    return candidates[0]


def resolve(
    labels: Sequence[str], classes: Sequence[str] | None, *, binary: bool
) -> tuple[dict[str, str], dict[str, str]]:
    """Map each label of a file to its class, or else to what is wrong with it.

    Both maps are empty for an unlabelled file. `binary` says that the column asks yes or no.
    """
    spellings = Counter(labels)
    if all(is_missing(one) and not find_class(one, classes or ()) for one in spellings):
        return {}, {}
    if classes is None:
        _refuse_scores(spellings)
        classes = _infer_classes(spellings, binary)
    names, faults = {}, {}
    all_binary = all(_key(name) in _BINARY for name in classes)
    for label in spellings:
        found = find_class(label, classes)
        if found is not None:
            names[label] = _BINARY[_key(found)] if all_binary else _tidy(found)
        else:
            faults[label] = _fault(label.strip(), classes)
    return names, faults


def _fault(label: str, classes: Sequence[str]) -> str:
    dropping = f"leave its pairs out with {option('leave_out')}"
    if not label:
        return f"the label is empty, though other rows have one. Name it as '' to {dropping}."
    problem = "means that the label is missing" if is_missing(label) else "is unknown"
    others = f"; the classes are {', '.join(sorted(classes)[:10])}" if classes else ""
    advice = "cut scores with --thresholds" if _is_score(label) else "map it with --merge"
    return (
        f"the label '{label[:60]}' {problem}{others}. If it is a class, list all classes with "
        f"{option('classes')}. Or {dropping if is_missing(label) else advice}."
    )


def _is_score(label: str) -> bool:
    return (number := as_number(label)) is not None and not number.is_integer()


def _refuse_scores(spellings: Counter[str]) -> None:
    if sum(n for one, n in spellings.items() if _is_score(one)) > max(1, SLIPS * spellings.total()):
        scores = [number for one in spellings if (number := as_number(one)) is not None]
        low, high = min(scores), max(scores)
        raise UserError(
            f"its labels are graded scores, from {low:g} to {high:g}, and not classes. Cut them "
            f"with {option('thresholds')}: with {(low + high) / 2:g}, that score and higher ones "
            "are paraphrases."
        )


def _tidy(label: str) -> str:
    key = _key(label)
    return key if _WHOLE.fullmatch(key) else label.strip()


def _fits_in(mark: str, spellings: Counter[str]) -> bool:
    """Whether a mark for no label is a class here: `-` beside `+`, or `none` beside `partial`."""
    others = [label.strip() for label in spellings if not is_missing(label)]
    if _key(mark) == "none" and spellings[mark] > SLIPS * spellings.total():
        alike = (one[0].isupper() == mark.strip()[0].isupper() for one in others)
        return all(alike) and not any(as_number(x) is not None or is_yes_or_no(x) for x in others)
    return _key(mark) == "-" and "+" in others


def _infer_classes(spellings: Counter[str], binary: bool) -> list[str]:
    """The file's classes, each in its commonest spelling, without the labels that are slips."""
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}
    for label, count in spellings.most_common():
        key = _key(label)
        if (not is_missing(key) or _fits_in(label, spellings)) and not _is_score(key):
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
