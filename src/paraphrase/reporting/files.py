"""Puts a report's files in a folder where users keep theirs too, and touches only its own.

A file is ours if its name and checksum are on record. The manifest is committed with the report.
The history is local: git may bring back an older manifest and leave our newer files in place.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

from paraphrase.errors import UserError
from paraphrase.progress import note
from paraphrase.reporting.blocks import file_name

MANIFEST, HISTORY, EDITED = ".report-files", ".report-history", "edited"
FOLDERS = ("tables", "figures", "predictions")
_PARTIAL = ".report-partial"
_REMEMBERED = 20_000  # Lines of history.
_ENTRY = re.compile(rf"^([0-9a-f]{{16}}) ((?:(?:{'|'.join(FOLDERS)})/)?\w[\w.%~-]*)$", re.M)
_LINK = re.compile(r"\(\[(?:CSV\]\((tables/[\w-]+)\.csv|PDF\]\((figures/[\w-]+)\.pdf)\)")

Entry = tuple[str, str]
"""A checksum, and a path within the folder."""


def read_metrics(folder: Path) -> dict[str, dict[str, Any]]:
    """Those of the report in `folder`. Empty if there is none, or if the file is no report's."""
    try:
        metrics = json.loads((folder / "metrics.json").read_bytes())
        return metrics if all("cv_accuracy" in {**entry} for entry in metrics.values()) else {}
    except (OSError, ValueError, AttributeError, TypeError):
        return {}


def publish(files: dict[str, bytes], folder: Path, history: Path) -> None:
    """Make `files` the report in `folder`. A run may be killed at any point of this."""
    listed = _read(folder / MANIFEST) if (folder / MANIFEST).exists() else _unlisted(folder, files)
    new = [(_checksum(content), name) for name, content in sorted(files.items())]
    known = [*_read(history), *listed, *new]
    found = {name: _on_disk(folder / name) for name in sorted({name for _, name in known})}
    ours = {(checksum, name.lower()) for checksum, name in known}  # File systems may ignore case.
    foreign = [name for name, now in found.items() if now and (now, name.lower()) not in ours]
    edited = {name for _, name in listed if (folder / name).is_file()}.intersection(foreign)
    taken = [name for name in foreign if name in files and name not in edited]
    if taken := taken + [name for name in FOLDERS if (folder / name).is_file()]:
        raise UserError(
            f"The report would overwrite what it did not write: {', '.join(taken)} in {folder}. "
            "Move or rename that, and run again."
        )

    _record(history, known, keep=_REMEMBERED)
    _record(folder / MANIFEST, listed + new)
    for name in sorted(edited):
        if name in files:
            kept = folder / EDITED / str(found[name]) / name
            kept.parent.mkdir(parents=True, exist_ok=True)
            (folder / name).replace(kept)
            note(f"{folder / name} had been edited. That version is now {kept}.")
        else:
            note(f"{folder / name} is no longer part of the report, but stays since it was edited.")
    for name in found.keys() - files.keys() - set(foreign):
        (folder / name).unlink(missing_ok=True)
    for part in ("", *FOLDERS):
        (folder / part).mkdir(exist_ok=True)
        (folder / part / _PARTIAL).unlink(missing_ok=True)
    for name, content in files.items():
        write(folder / name, content)
    _record(folder / MANIFEST, new)


def write(path: Path, content: bytes) -> None:
    """Whole or not at all, and only if it differs."""
    if not (path.is_file() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_name(_PARTIAL).write_bytes(content)
        path.with_name(_PARTIAL).replace(path)


def _unlisted(folder: Path, files: dict[str, bytes]) -> list[Entry]:
    """The files of a report that has no manifest, as version 0.1.0 wrote them."""
    if not (metrics := read_metrics(folder)):
        return []
    names = [*files, *(f"predictions/{file_name(name, 'csv')}" for name in metrics)]
    for table, figure in _LINK.findall(_text(folder / "README.md")):
        names += [f"{table}.csv", f"{table}.tex"] if table else [f"{figure}.png", f"{figure}.pdf"]
    return [(_checksum((folder / n).read_bytes()), n) for n in names if (folder / n).is_file()]


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]  # Git may convert them.


def _on_disk(path: Path) -> str | None:
    if path.is_file():
        return _checksum(path.read_bytes())
    return "no file" if path.exists() or path.is_symlink() else None


def _text(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""


def _read(path: Path) -> list[Entry]:
    """Line by line, so that both sides of a merge conflict count."""
    return _ENTRY.findall(_text(path))


def _record(path: Path, entries: list[Entry], keep: int | None = None) -> None:
    latest = list(dict.fromkeys(reversed(entries)))[:keep]
    write(path, "".join(f"{checksum} {name}\n" for checksum, name in reversed(latest)).encode())
