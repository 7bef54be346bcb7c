"""Comparing files and folders, and the result as tables."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from paraphrase.compare.document import Document
from paraphrase.compare.files import files_in, read_text
from paraphrase.compare.reworded import Suspect, add_reworded
from paraphrase.compare.verbatim import Index
from paraphrase.corpus.settings import ReadSettings
from paraphrase.detector.model import Detector
from paraphrase.errors import UserError
from paraphrase.paramfile import validate
from paraphrase.progress import note, progress

Location = str | os.PathLike[str]


class Rank(NamedTuple):
    suspect: str
    source: str
    verbatim: float
    reworded: float
    score: float


class Row(NamedTuple):
    suspect: int
    source: int
    """Both are sentence numbers, from 1."""

    probability: float
    similarity: float
    suspect_text: str
    source_text: str
    kind: str
    words: int
    suspect_file: str
    source_file: str


@dataclass
class Comparison:
    sources: list[Document]
    suspects: list[Suspect]
    """The highest score first."""

    unreadable: dict[str, str]
    """The reason for each file that is left out, by its path."""

    model: str

    def rank(self, suspect: Suspect) -> Rank:
        kinds, origins = Counter[str](), Counter[int]()
        for match in suspect.matches:
            kinds[match.kind] += len(match.words)
            origins[match.places[0].source] += len(match.words)
        source = max(origins, key=origins.__getitem__, default=suspect.nearest)
        if source is None:
            source = next(n for n in range(len(self.sources)) if n not in suspect.barred)
        counts, size = (kinds["verbatim"], kinds["reworded"], kinds.total()), suspect.document.words
        shares = (round(count / len(size), 4) for count in counts)
        return Rank(suspect.document.name, self.sources[source].name, *shares)

    def rows(self) -> Iterator[Row]:
        for suspect in self.suspects:
            for match in suspect.matches:
                ours, (number, nearest) = suspect.document, match.places[0]
                theirs = self.sources[number]
                yield Row(
                    match.sentence + 1,
                    nearest + 1,
                    round(match.probability, 4),
                    round(match.similarity, 4),
                    ours.wording(match.sentence),
                    " ".join(theirs.wording(place.sentence) for place in sorted(match.places)),
                    match.kind,
                    len(match.words),
                    ours.name,
                    theirs.name,
                )

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each readable suspect, the highest score first."""
        return pd.DataFrame(map(self.rank, self.suspects), columns=Rank._fields)

    @property
    def matches(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows(), columns=Row._fields)

    def html(self) -> str:
        from paraphrase.compare.page import render

        return render(self)


class _Shelf:
    """Reads each file once, even if it is on both sides."""

    def __init__(self, encoding: str | None, ignored: Collection[Location]) -> None:
        self.encoding, self.ignored = encoding, {Path(path).resolve() for path in ignored}
        self.read: dict[Path, Document | None] = {}
        self.unreadable: dict[str, str] = {}

    def documents(self, path: Path) -> list[Document]:
        files = {file.resolve(): file for file in files_in(path)}
        for real, file in progress(files.items(), "reading", unit="file"):
            if real not in self.read and real not in self.ignored:
                name = os.fsencode(file).decode(errors="replace")  # It may be no UTF-8.
                try:
                    text = read_text(file, self.encoding, named=file == path)
                    self.read[real] = Document(name, text)
                except UserError as error:
                    if file == path:
                        raise UserError(f"{name}: {error}") from None
                    note(f"{name} is left out: {error}")
                    self.read[real], self.unreadable[name] = None, str(error)
        if not (found := list(filter(None, map(self.read.get, files)))):
            raise UserError(f"No file in {path} can be read.")
        return found


def compare_documents(
    source: Location,
    suspect: Location,
    model: Location | Detector | None = None,
    *,
    candidates: int = 3,
    min_similarity: float = 0.5,
    encoding: str | None = None,
    ignore: Collection[Location] = (),
) -> Comparison:
    """Find what the suspect copies from the source, or rewords. Each is a file or a folder.

    `ignore` names files in those folders that are no documents.
    """
    if encoding:
        validate(ReadSettings, {"encoding": encoding})
    if candidates < 1:
        raise UserError("candidates must be 1 or more.")
    shelf, one = _Shelf(encoding, ignore), not Path(suspect).is_dir()
    sources, documents = (shelf.documents(Path(side)) for side in (source, suspect))
    if len(documents) > 1:  # The one source may lie among the suspects.
        documents = [document for document in documents if [document] != sources]
    detector = model if isinstance(model, Detector) else Detector.load(model)
    index, suspects = Index(sources), []
    for document in documents:  # Among other sources, a file is no source of its own.
        barred = [n for n, own in enumerate(sources) if own is document and len(sources) > 1]
        suspects.append(Suspect(document, barred, index.copied(document, barred)))
    add_reworded(sources, suspects, detector, candidates=candidates, min_similarity=min_similarity)

    for each in suspects:
        each.matches.sort(key=lambda match: (match.sentence, match.words[0]))
        name, total = each.document.name, len(each.document.sentences)
        if one and each.unjudged and not (each.matches or each.nearest is not None):
            raise UserError(
                f"{name} copies nothing, and its rewording cannot be judged. {each.unjudged[0]}"
            )
        if each.unjudged:
            note(
                f"{name}: {len(each.unjudged):,} of {total:,} sentences were checked for copying "
                f"only. {each.unjudged[0]}"
            )
    comparison = Comparison(sources, suspects, shelf.unreadable, detector.name)
    suspects.sort(key=lambda each: -comparison.rank(each).score)
    return comparison
