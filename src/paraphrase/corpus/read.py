"""Reading a file of pairs, whole or in batches. No row is dropped without being counted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from paraphrase.corpus import columns
from paraphrase.corpus.formats.table import Row, Table
from paraphrase.corpus.labels import resolve
from paraphrase.corpus.limits import NOT_TEXT, check_sentence
from paraphrase.corpus.settings import ReadSettings, option
from paraphrase.errors import UserError
from paraphrase.progress import note, progress


@dataclass(frozen=True)
class PairFile:
    pairs: pd.DataFrame  # `id`, `sentence1`, `sentence2`, and `label` if labelled; all text.
    format: str
    columns: dict[str, str | None]  # For each of those four, the file's own name for it.
    unused: list[str]  # The file's other columns.
    titles: int  # Rows above the header.
    skipped: int  # Bad rows, left out on request.


def read_pairs(
    path: Path | str, settings: ReadSettings | None = None, *, labels: bool = True
) -> PairFile:
    """Read a whole file. With `labels=False` the label column is not looked at."""
    with _reading(path, settings, labels) as reader:
        pairs = list(progress(reader.pairs(), f"Reading {reader.path.name}", unit=" pairs"))
        pairs, labelled = reader.classify(pairs)
        reader.finish(len(pairs))
        return reader.describe(_frame(pairs, labelled))


def stream_pairs(
    path: Path | str, settings: ReadSettings | None = None, batch: int = 1024
) -> Iterator[pd.DataFrame]:
    """Pairs to score, in file order: `id`, `sentence1` and `sentence2`. Labels are not looked at.

    Memory is bounded by `batch`, except for workbooks and XML, which are loaded whole.
    """
    with _reading(path, settings, labels=False) as reader:
        pairs, count = reader.pairs(), 0
        while chunk := list(islice(pairs, batch)):
            count += len(chunk)
            yield _frame(chunk, labelled=False)
        reader.finish(count)


class _Pair(NamedTuple):
    id: str
    sentence1: str
    sentence2: str
    label: str
    place: str


class _BadRowError(UserError):
    """Its message starts with the row's place."""


class _Reader:
    def __init__(self, path: Path, settings: ReadSettings, labels: bool) -> None:
        self.path, self.settings = path, settings
        self.table = _open(path, settings)
        self.names = names = list(self.table.names)
        self.sentences = columns.sentence_columns(names, settings)
        self.ids = columns.id_columns(names, settings)
        self.label = columns.label_column(names, settings) if labels else None
        if self.label in self.sentences:
            raise UserError(
                f"column '{names[self.label]}' cannot be both a sentence and the label. "
                f"Name the label column with {option('label')}."
            )
        # A delimiter at the end of the header adds a column that rows need not have.
        named = [at for at, name in enumerate(names) if name.strip()]
        self.width = 1 + max(*named, *self.sentences, *self.ids, self.label or 0)
        self.skipped, self.first_skipped = 0, ""

    def pairs(self) -> Iterator[_Pair]:
        for number, row in enumerate(self.table.rows, 1):
            try:
                pair = self._pair(row, number)
            except UserError as error:
                self._reject(row.place, str(error))
            else:
                yield pair

    def _pair(self, row: Row, number: int) -> _Pair:
        cells = row.cells
        if row.fault:
            raise UserError(row.fault)
        if len(cells) < self.width:
            raise UserError(f"the row is short, with {len(cells)} of {self.width} columns.")
        if any(cell.strip() for cell in cells[len(self.names) :]):
            raise UserError(
                f"the row has {len(cells)} columns, not {len(self.names)}. "
                "A sentence that holds the delimiter needs quotes around it."
            )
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
        return _Pair(pair_id, first, second, label, row.place)

    def classify(self, pairs: list[_Pair]) -> tuple[list[_Pair], bool]:
        """The pairs with each label as its class, and whether there are labels at all."""
        if self.label is None:
            return pairs, False
        classes, faults = resolve(
            [pair.label for pair in pairs],
            self.settings.classes or self.table.classes,
            binary=columns.is_binary(self.names[self.label], self.names),
        )
        if not classes and not faults:
            return pairs, False
        kept = []
        for pair in pairs:
            if pair.label in faults:
                self._reject(pair.place, faults[pair.label])
            else:
                kept.append(pair._replace(label=classes[pair.label]))
        return kept, True

    def _reject(self, place: str, fault: str) -> None:
        if not self.settings.skip_bad_rows:
            raise _BadRowError(
                f"{place}: {fault} Mend the row, or leave such rows out with "
                f"{option('skip_bad_rows')}."
            ) from None
        self.skipped += 1
        self.first_skipped = self.first_skipped or f"{place}: {fault}"

    def finish(self, count: int) -> None:
        if self.skipped:
            note(f"{self.path}: skipped {self.skipped:,} bad row(s), such as {self.first_skipped}")
        if not count:
            raise UserError("it holds no pairs.")

    def describe(self, pairs: pd.DataFrame) -> PairFile:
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
            self.skipped,
        )


@contextmanager
def _reading(path: Path | str, settings: ReadSettings | None, labels: bool) -> Iterator[_Reader]:
    """A reader whose every complaint starts with the file's name."""
    path = Path(path)
    try:
        yield _Reader(path, settings or ReadSettings(), labels)
    except _BadRowError as error:
        raise UserError(f"{path}, {error}") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    except OSError as error:
        raise UserError(f"{path}: cannot read it: {error.strerror or error}.") from None


def _open(path: Path, settings: ReadSettings) -> Table:
    if not path.exists():
        raise UserError("no such file. Check the path.")
    if not path.is_file():  # A pipe would not do either, since the start is read twice.
        raise UserError("it is a folder or a pipe. Give the path of a file.")
    match path.suffix.lower():
        case ".jsonl" | ".ndjson" | ".json":
            from paraphrase.corpus.formats.json_lines import read
        case ".parquet" | ".pq":
            from paraphrase.corpus.formats.parquet import read
        case ".xlsx" | ".xls" | ".xlsm" | ".xlsb" | ".ods":
            from paraphrase.corpus.formats.excel import read
        case ".xml":
            from paraphrase.corpus.formats.dpil import read
        case ".gz" | ".zip" | ".bz2" | ".xz" | ".zst" | ".tar" | ".tgz":
            raise UserError("it is an archive. Unpack it first.")
        case _:
            from paraphrase.corpus.formats.delimited import read
    return read(path, settings)


def _frame(pairs: Sequence[_Pair], labelled: bool) -> pd.DataFrame:
    names = _Pair._fields[: 4 if labelled else 3]
    return pd.DataFrame([pair[: len(names)] for pair in pairs], columns=names, dtype=str)
