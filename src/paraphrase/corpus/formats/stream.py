"""A file's bytes or lines, whether or not it is gzipped."""

import gzip
import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from paraphrase.corpus.limits import NOT_TEXT
from paraphrase.corpus.settings import option
from paraphrase.errors import UserError


def suffix(path: Path) -> str:
    """That of the format: `.csv` for `pairs.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz").removesuffix(".gzip")).suffix


def _is_gzip(path: Path) -> bool:
    """By content: browsers unpack a `.gz` under its old name, and `.parquet.gzip` is Parquet."""
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def open_bytes(path: Path) -> Any:
    return gzip.open(path) if _is_gzip(path) else path.open("rb")


def open_seekable(path: Path) -> IO[bytes]:
    """For formats that are read from the end."""
    return io.BytesIO(gzip.decompress(path.read_bytes())) if _is_gzip(path) else path.open("rb")


def lines(path: Path, encoding: str) -> Iterator[str]:
    """The lines of a text file, without a byte-order mark and with every line end as LF."""
    problem = (
        f"not {encoding} text. Give the file's encoding, such as cp1252 or utf-16, "
        f"with {option('encoding')}."
    )
    # Escaping bad bytes, only to refuse them, is what gives their line number.
    with io.TextIOWrapper(open_bytes(path), encoding, "surrogateescape") as file:
        try:
            for number, line in enumerate(file, 1):
                if NOT_TEXT.search(line):
                    raise UserError(f"line {number} is {problem}")
                yield line.removeprefix("\ufeff") if number == 1 else line
        except UnicodeError:
            raise UserError(f"it is {problem}") from None
