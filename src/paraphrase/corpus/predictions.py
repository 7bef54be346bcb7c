"""Another system's predictions, joined to the test pairs by id."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from paraphrase.corpus.columns import plain
from paraphrase.corpus.formats.opening import open_table
from paraphrase.corpus.info import CorpusInfo
from paraphrase.corpus.labels import as_number, find_class
from paraphrase.corpus.read import complaints_about
from paraphrase.corpus.settings import ReadSettings
from paraphrase.errors import UserError

_COLUMNS = ("id", "predicted", "probability")
_HEADED_BY_ID = ReadSettings(sentence1="id", sentence2="id")


def _rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    table = open_table([path], _HEADED_BY_ID)
    names = list(map(plain, table.names))
    if "id" not in names or not {*_COLUMNS[1:]} & {*names} or max(map(names.count, _COLUMNS)) > 1:
        raise UserError(
            "it needs a header with one column `id`, and `predicted` or `probability` or both. It "
            f"has {', '.join(repr(name[:30]) for name in table.names[:12])}."
        )
    places = {name: names.index(name) for name in _COLUMNS if name in names}
    for place, cells, fault in table.rows:
        if fault or len(cells) <= max(places.values()) or "".join(cells[len(names) :]).strip():
            raise UserError(
                f"{place}: {fault or 'the row does not have the columns of the header.'}"
            )
        yield place, {name: cells[at].strip() for name, at in places.items()}


def _probability(text: str, place: str) -> float:
    number = as_number(text)
    if number is None or not 0 <= (number := number / (100 if text.endswith("%") else 1)) <= 1:
        raise UserError(f"{place}: the probability {text[:30]!r} is no number from 0 to 1.")
    return number


def _answer(row: dict[str, str], place: str, corpus: CorpusInfo) -> tuple[int, float]:
    """The class's number, and the probability of the paraphrase class or NaN."""
    classes, positive = corpus.classes, corpus.classes.index(corpus.positive)
    chance = _probability(row["probability"], place) if "probability" in row else math.nan
    if "predicted" not in row:
        if len(classes) > 2:
            raise UserError(f"with {len(classes)} classes, it needs a column `predicted` too.")
        return positive if chance >= 0.5 else 1 - positive, chance
    if (name := find_class(row["predicted"], classes)) is None:
        raise UserError(
            f"{place}: {row['predicted'][:30]!r} is none of the classes {', '.join(classes[:20])}."
        )
    return classes.index(name), chance


def _refuse_confidences(answers: np.ndarray, chances: np.ndarray, corpus: CorpusInfo) -> None:
    """No probability is low, and no threshold on them gives the answers."""
    yes = answers == corpus.classes.index(corpus.positive)
    crossed = chances[~yes].max(initial=0) >= chances[yes].min(initial=math.inf)
    if crossed and chances.min() >= 1 / len(corpus.classes):
        raise UserError(
            "`probability` looks like the confidence in each answer. Give the probability of the "
            f"class '{corpus.positive}' in every row, or leave the column out."
        )


def read_predictions(
    path: Path, ids: Sequence[str], corpus: CorpusInfo
) -> tuple[np.ndarray, np.ndarray]:
    """In the order of `ids`: class numbers, and class probabilities, with NaN for the unknown."""
    found: dict[str, tuple[int, float]] = {}
    wanted = set(ids)
    advice = f"Ids are as in reports/predictions/, where the first is '{ids[0]}'."
    with complaints_about([path]):
        for place, row in _rows(path):
            if (pair := row["id"]) in found:
                raise UserError(f"{place}: the id '{pair}' is repeated.")
            if pair not in wanted:
                raise UserError(
                    f"{place}: the id '{pair[:60]}' is extra: no test pair has it. {advice}"
                )
            found[pair] = _answer(row, place, corpus)
        if missing := [pair for pair in ids if pair not in found]:
            raise UserError(
                f"{len(missing):,} of the {len(ids):,} test pairs are missing, such as the id "
                f"'{missing[0]}'."
            )
        answers, chances = map(np.array, zip(*map(found.__getitem__, ids), strict=True))
        _refuse_confidences(answers, chances, corpus)
    probabilities = np.full((len(ids), len(corpus.classes)), math.nan)
    if len(corpus.classes) == 2:
        probabilities[:] = 1 - chances[:, None]
    probabilities[:, corpus.classes.index(corpus.positive)] = chances
    return answers, probabilities
