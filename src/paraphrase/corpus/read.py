"""Reading a file of pairs, whole or in batches. No row is dropped without being counted."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from paraphrase.corpus import columns
from paraphrase.corpus.formats.opening import open_table
from paraphrase.corpus.formats.table import Row
from paraphrase.corpus.labels import SLIPS, as_number, find_class, is_missing, resolve
from paraphrase.corpus.limits import NOT_TEXT, check_sentence
from paraphrase.corpus.mapping import cut_classes, relabel
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError
from paraphrase.features.names import finite
from paraphrase.progress import note, progress

Source = Path | str | Sequence[Path]
_THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2},\d{3}")
_GROUPED = re.compile(r"(?<![\d.,])\d{1,3}([,.\s])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$")  # As 1,250.5.


@dataclass(frozen=True)
class PairFile:
    pairs: pd.DataFrame  # `id`, `sentence1`, `sentence2`, and `label` if labelled; all text.
    format: str
    columns: dict[str, str | None]  # For each of those four, the file's own name for it.
    unused: list[str]  # The file's other columns.
    titles: int  # Rows above the header.
    skipped: int  # Bad rows, left out on request.
    left_out: dict[str, int]  # Pairs that `leave_out` names, by their label.
    written: list[str]  # The distinct labels, as the file has them.
    numbered: dict[str, str]  # Classes that the file also gives a number.


def read_pairs(
    source: Source,
    settings: ReadSettings | None = None,
    *,
    labels: bool = True,
    numbers: Sequence[str] = (),
) -> PairFile:
    """Read a whole file, with the columns of `numbers`. `labels=False` ignores the labels."""
    with _reading(source, settings, labels, numbers) as reader:
        pairs = list(progress(reader.pairs(), f"Reading {reader.paths[0].name}", unit=" pairs"))
        written = list(dict.fromkeys(pair.label for pair in pairs))
        pairs, labelled = reader.classify(pairs, written)
        reader.finish(len(pairs))
        return reader.describe(_frame(pairs, labelled, numbers), written)


def stream_pairs(
    source: Source,
    settings: ReadSettings | None = None,
    batch: int = 1024,
    numbers: Sequence[str] = (),
) -> Iterator[pd.DataFrame]:
    """Pairs to score, in file order: `id`, `sentence1` and `sentence2`. Labels are not looked at.

    Memory is bounded by `batch` in the formats that can be read a row at a time.
    """
    with _reading(source, settings, False, numbers) as reader:
        pairs, count = reader.pairs(), 0
        while chunk := list(islice(pairs, batch)):
            count += len(chunk)
            if reader.settings.skip_bad_rows or not reader.bad:
                yield _frame(chunk, False, numbers)
        reader.finish(count)


def named(paths: Sequence[Path]) -> str:
    return ", ".join(map(str, paths))


class _Pair(NamedTuple):
    id: str
    sentence1: str
    sentence2: str
    label: str
    number: int
    place: str
    numbers: Sequence[str]


class _BadRowError(UserError):
    """Its message starts with the row's place."""


class _ShapeError(UserError):
    """A row has too few or too many columns."""


class _Reader:
    """It reads on past a bad row, since what to advise depends on how many there are."""

    def __init__(
        self, paths: list[Path], settings: ReadSettings, labels: bool, numbers: Sequence[str]
    ) -> None:
        self.paths, self.settings = paths, settings
        self.table = open_table(paths, settings)
        self.names = names = list(self.table.names)
        self.sentences = columns.sentence_columns(names, settings)
        self.ids = columns.id_columns(names, settings)
        self.label = columns.label_column(names, settings) if labels else None
        if self.label in self.sentences:
            raise UserError(
                f"column '{names[self.label]}' cannot be both a sentence and the label. "
                f"Name the label column with {option('label')}."
            )
        self.numbers = [columns.number_column(name, names, self.label) for name in numbers]
        self.needed = 1 + max(*self.sentences, *self.ids, self.label or 0)
        # A delimiter at the end of the header adds a column that rows need not have.
        self.width = max([self.needed, *(at + 1 for at, name in enumerate(names) if name.strip())])
        self.left_out: Counter[str] = Counter()
        self.bad = self.misshapen = 0
        self.uneven = False  # Whether a misshapen row has all the columns that are used.
        self.first_bad = 0, ""  # Its number, and what is wrong where.

    def pairs(self) -> Iterator[_Pair]:
        for number, row in enumerate(self.table.rows, 1):
            try:
                pair = self._pair(row, number)
            except UserError as error:
                self.misshapen += isinstance(error, _ShapeError)
                self._reject(number, row.place, str(error))
            else:
                yield pair

    def _check_shape(self, cells: Sequence[str]) -> None:
        if len(cells) < (self.needed if self.settings.ragged else self.width):
            self.uneven |= len(cells) >= self.needed
            raise _ShapeError(f"the row is short, with {len(cells)} of {self.width} columns.")
        if not self.settings.ragged and any(cell.strip() for cell in cells[len(self.names) :]):
            self.uneven = True
            raise _ShapeError(
                f"the row has {len(cells)} columns, not {len(self.names)}. "
                "Each column needs a name, and a sentence that holds the delimiter needs quotes."
            )

    def _pair(self, row: Row, number: int) -> _Pair:
        cells = row.cells
        if row.fault:
            raise UserError(row.fault)
        self._check_shape(cells)
        if all(cells[at] == self.names[at] and not cells[at].isdigit() for at in self.sentences):
            raise UserError("the row repeats the header.")
        first, second = (cells[at] for at in self.sentences)
        check_sentence(first, "sentence 1")
        check_sentence(second, "sentence 2")
        parts = [cells[at].strip() for at in self.ids] or [str(number)]
        if not all(parts):
            raise UserError("the id is empty.")
        pair_id, label = "_".join(parts), "" if self.label is None else cells[self.label]
        if NOT_TEXT.search(pair_id + label):
            raise UserError("the id or the label holds bytes that are not text.")
        numbers = [cells[at] if at < len(cells) else "" for at in self.numbers] or ()
        return _Pair(pair_id, first, second, label, number, row.place, numbers)

    def classify(self, pairs: list[_Pair], written: list[str]) -> tuple[list[_Pair], bool]:
        """The pairs with each label as its class, and whether there are labels at all."""
        settings = self.settings
        if self.label is None:
            return pairs, False
        mapped = relabel(written, settings)
        if all(is_missing(label) and mapped[label] in (None, label) for label in written):
            mapped = {label: label for label in written}  # It is unlabelled, not all left out.
        remaining = [new for pair in pairs if (new := mapped[pair.label]) is not None]
        self.left_out.update(pair.label.strip() for pair in pairs if mapped[pair.label] is None)
        fixed = None if settings.merge else self.table.classes
        classes, faults = resolve(
            remaining,
            cut_classes(settings) or settings.classes or fixed,
            binary=columns.is_binary(self.names[self.label], self.names),
        )
        if remaining and not classes and not faults:
            return [pair for pair in pairs if mapped[pair.label] is not None], False
        kept = []
        for pair in pairs:
            if (label := mapped[pair.label]) in faults:
                self._reject(pair.number, pair.place, faults[label])
            elif label is not None:
                kept.append(pair._replace(label=classes[label]))
        return kept, True

    def _reject(self, number: int, place: str, fault: str) -> None:
        if not self.bad or number < self.first_bad[0]:
            self.first_bad = number, f"{place}: {fault}"
        self.bad += 1

    def finish(self, count: int) -> None:
        first, good = self.first_bad[1], count + self.left_out.total()
        if self.uneven and good:
            first += f" If rows just differ in their last columns, use {option('ragged')}."
        share = f"{self.bad:,} of the {self.bad + good:,} rows are bad"
        if self.bad and not self.settings.skip_bad_rows:
            if self.bad > max(1, SLIPS * (self.bad + good)) or not good:
                raise _BadRowError(f"{first} {share}, so check how the file is read.")
            raise _BadRowError(
                f"{first} Mend it, or leave out {self.bad:,} bad row(s) with "
                f"{option('skip_bad_rows')}."
            )
        if self.misshapen > 1 and self.misshapen >= good:
            raise _BadRowError(f"{first} {share}: too many to skip, since the file is misread.")
        if self.bad:
            note(f"{named(self.paths)}: skipped {self.bad:,} bad row(s), such as {first}")
        if not count:
            raise UserError("every pair is left out." if good else "it holds no pairs.")

    def describe(self, pairs: pd.DataFrame, written: list[str]) -> PairFile:
        roles = {
            "id": self.ids,
            "sentence1": self.sentences[:1],
            "sentence2": self.sentences[1:],
            "label": [] if self.label is None else [self.label],
        }
        names = [name.strip() or f"column {at + 1}" for at, name in enumerate(self.names)]
        used = {at for found in roles.values() for at in found}
        return PairFile(
            pairs,
            self.table.format,
            {role: " + ".join(names[at] for at in found) or None for role, found in roles.items()},
            [name for at, name in enumerate(names[: self.width]) if at not in used],
            self.table.titles,
            self.bad,
            dict(sorted(self.left_out.items())),
            written,
            self.table.numbered,
        )


@contextmanager
def _reading(
    source: Source, settings: ReadSettings | None, labels: bool, numbers: Sequence[str]
) -> Iterator[_Reader]:
    paths = [Path(source)] if isinstance(source, str | Path) else list(source)
    with complaints_about(paths):
        yield _Reader(paths, settings or ReadSettings(), labels, numbers)


@contextmanager
def complaints_about(paths: Sequence[Path]) -> Iterator[None]:
    """Each starts with the file's name."""
    try:
        yield
    except _BadRowError as error:
        raise UserError(f"{named(paths)}, {error}") from None
    except UserError as error:
        raise UserError(f"{named(paths)}: {error}") from None
    except (EOFError, zlib.error) as error:
        raise UserError(f"{named(paths)}: it is damaged or cut short ({error}).") from None
    except OSError as error:
        raise UserError(f"{named(paths)}: cannot read it: {error.strerror or error}.") from None


def _numbers(pairs: Sequence[_Pair], at: int, name: str) -> Iterator[float]:
    """A bad one is never skipped, which would change the pairs of every experiment."""
    texts = [_GROUPED.sub(lambda n: n[0].replace(n[1], ""), p.numbers[at].strip()) for p in pairs]
    decimal_commas = any("," in text and not _THOUSANDS.fullmatch(text) for text in texts)
    for pair, text in zip(pairs, texts, strict=True):
        value, cell = as_number(find_class(text, ["0", "1"]) or text), f"{name} is {text[:30]!r}"
        if value is None or not finite(value):
            raise _BadRowError(f"{pair.place}: {cell}, which is not a finite number.")
        if "," in text and not decimal_commas:
            raise _BadRowError(
                f"{pair.place}: {cell}, where the comma could mark thousands or decimals. Save "
                "the column without commas."
            )
        yield value / 100 if text.endswith("%") else value


def _frame(pairs: Sequence[_Pair], labelled: bool, numbers: Sequence[str]) -> pd.DataFrame:
    names = _Pair._fields[: 4 if labelled else 3]
    frame = pd.DataFrame([pair[: len(names)] for pair in pairs], columns=names, dtype=str)
    for at, name in enumerate(numbers):
        frame[name] = list(_numbers(pairs, at, name))
    return frame
