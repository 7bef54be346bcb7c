"""Which columns hold the sentences, the label and the id."""

import re
from collections.abc import Sequence

from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError, nearest

# Names are written as `plain` leaves them.
_STEMS = ("sentence", "sent", "s", "text", "question", "q", "string", "phrase")
_SENTENCES = (
    ("1string", "2string"),
    *((stem + a, stem + b) for stem in _STEMS for a, b in ("12", "ab")),
    *((f"first{stem}", f"second{stem}") for stem in ("sentence", "text", "question")),
)
_BINARY_LABELS = ("isduplicate", "isparaphrase")
# The first that is present wins.
_LABELS = (
    *("label", "labels", *_BINARY_LABELS, "goldlabel", "class", "quality", "labeltext"),
    *("binarylabel", "binarylabels"),
)
_SCORES = ("score", "similarityscore", "relatednessscore", "similarity")
_IDS = ("id", "pairid", "pid", "testid", "idx", "index")
_POSITION = re.compile(r"(?:position=)?([1-9][0-9]*)")
ONE_COLUMN = (
    f"it has a single column. If that is wrong, set {option('delimiter')}. For .txt files with one "
    "sentence a line, give those of both sentences and of the labels together: as a,b,c, or as a "
    "list in params.yaml."
)


def plain(name: str) -> str:
    return re.sub(r"[\s_#.\-\ufeff]+", "", name).casefold()


def is_msrp(names: Sequence[str]) -> bool:
    return {"1string", "2string"} <= set(map(plain, names))


def is_quora(names: Sequence[str]) -> bool:
    found = set(map(plain, names))
    return {"question1", "question2"} <= found and bool({"qid1", "isduplicate", "testid"} & found)


def is_label_name(name: str) -> bool:
    return plain(name) in (*_LABELS, *_SCORES)


def is_binary(name: str, names: Sequence[str]) -> bool:
    """Whether this label column can only say yes or no."""
    return plain(name) in _BINARY_LABELS or (plain(name) == "quality" and is_msrp(names))


def positions(
    settings: ReadSettings, roles: Sequence[str] = ("sentence1", "sentence2")
) -> list[int]:
    """The places, from 0, that numbers give for these roles. Both sentences must go by number."""
    found = {role: _POSITION.fullmatch(getattr(settings, role) or "") for role in roles}
    if not (found["sentence1"] and found["sentence2"]):
        return []
    return [int(number[1]) - 1 for number in found.values() if number]


def is_header(names: Sequence[str], settings: ReadSettings) -> bool:
    return bool(_sentence_candidates(names, settings))


def sentence_columns(names: Sequence[str], settings: ReadSettings) -> tuple[int, int]:
    advice = f"Name the sentence columns with {option('sentence1')} and --sentence2"
    candidates = _sentence_candidates(names, settings)
    for role in ("sentence1", "sentence2"):
        if getattr(settings, role):
            _given(role, names, settings)
    if not candidates and len(names) == 1:
        raise UserError(ONE_COLUMN)
    if not candidates:
        shown = ", ".join(repr(name[:30]) for name in names[:12])
        raise UserError(
            f"cannot tell which columns hold the sentences; found {shown}. {advice}, or use "
            f"{option('header')} if the first row is a pair."
        )
    if len(candidates) > 1:
        shown = "; ".join(f"{a + 1} and {b + 1} ({names[a]}, {names[b]})" for a, b in candidates)
        raise UserError(f"several columns could hold the sentences: {shown}. {advice}.")
    first, second = candidates[0]
    if first == second:
        raise UserError(f"both sentences would come from column '{names[first]}'. {advice}.")
    return first, second


def label_column(names: Sequence[str], settings: ReadSettings) -> int | None:
    if settings.label:
        return _given("label", names, settings)
    label = _usual(_LABELS, "label", names)
    score = _usual(_SCORES, "label", names) if settings.thresholds else None
    if label is not None and score is not None:
        raise UserError(
            f"either '{names[label]}' or '{names[score]}' could hold the scores to cut. "
            f"Choose with {option('label')}."
        )
    return score if label is None else label


def id_columns(names: Sequence[str], settings: ReadSettings) -> list[int]:
    """The file's own id, else MSRP's two sentence ids, else none."""
    if settings.id:
        return [_given("id", names, settings)]
    own = _usual(_IDS, "id", names)
    if own is not None:
        return [own]
    both = _matches("1id", names) + _matches("2id", names)
    return both if len(both) == 2 else []


def number_column(name: str, names: Sequence[str], label: int | None) -> int:
    """One that a family's `columns` names."""
    found = _matches(f"name={name}", names)
    if len(found) != 1:
        raise UserError(
            f"{'several columns are' if found else 'no column is'} '{name}', which is a feature. "
            f"{'' if found else nearest(name, [one[:30] for one in names])}"
        )
    if found == [label]:
        raise UserError(f"column '{name}' holds the labels, so it can't be a feature.")
    return found[0]


def _sentence_candidates(names: Sequence[str], settings: ReadSettings) -> list[tuple[int, int]]:
    usual = set(map(plain, names))
    wanted = {
        (settings.sentence1 or first, settings.sentence2 or second)
        for first, second in _SENTENCES
        if (settings.sentence1 or first in usual) and (settings.sentence2 or second in usual)
    }
    if not wanted and {"definition1", "definition2"} <= usual:  # PARADE's.
        wanted = {(settings.sentence1 or "definition1", settings.sentence2 or "definition2")}
    return sorted(
        (a, b) for one, two in wanted for a in _matches(one, names) for b in _matches(two, names)
    )


def _matches(given: str, names: Sequence[str]) -> list[int]:
    """Columns of exactly this name, else of a like name, else at this position."""
    number, name = _POSITION.fullmatch(given), given.removeprefix("name=")
    return (
        [at for at, one in enumerate(names) if one == name]
        or [at for at, one in enumerate(names) if plain(one) == plain(name)]
        or [at for at in range(len(names)) if number and at + 1 == int(number[1])]
    )


def _given(role: str, names: Sequence[str], settings: ReadSettings) -> int:
    given = getattr(settings, role)
    at, number = _named(given, role, names), _POSITION.fullmatch(given)
    # No position is 0, so with that among them, the numbers are names.
    by_name = "0" in (settings.sentence1, settings.sentence2, settings.label, settings.id)
    if number and not by_name and at + 1 != int(number[1]) <= len(names):
        raise UserError(
            f"'{given}', given as {option(role)}, is both a name and a position: column {at + 1} "
            f"has that name. Write name={given} or position={given}."
        )
    return at


def _usual(choices: Sequence[str], role: str, names: Sequence[str]) -> int | None:
    present = [choice for choice in choices if _matches(choice, names)]
    return _named(present[0], role, names) if present else None


def _named(given: str, role: str, names: Sequence[str]) -> int:
    found = _matches(given, names)
    if not found:
        choices = [name[:30] for name in names]
        raise UserError(
            f"no column is '{given}', given as {option(role)}. {nearest(given, choices)}"
        )
    if len(found) > 1:
        raise UserError(
            f"columns {found[0] + 1} and {found[1] + 1} are both '{given}'. "
            f"Give the position of one with {option(role)}."
        )
    return found[0]
