"""Values that stages have computed before, by a key that holds all that they depend on.

The memo only saves time. An entry that can't be read is computed again, and one that can't be
written is dropped.
"""

import hashlib
import os
import pickle
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from paraphrase.digests import digest
from paraphrase.fingerprint import fingerprint
from paraphrase.models.device import may_use_gpu
from paraphrase.progress import note
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import cache_dir
from paraphrase.settings import Settings

T = TypeVar("T")
_SEAL = hashlib.sha256().digest_size


def memo_folder() -> Path:
    return Path(os.environ.get("PARAPHRASE_MEMO") or cache_dir()).expanduser() / "memo"


def versions(sections: Iterable[Settings]) -> list[Any]:
    """The models and the contents of the files that settings name."""
    return [[s.signature(), [describe_local(path) for path in s.files()]] for s in sections]


def _seal(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()


class Memo:
    """Without a folder it keeps nothing. `cluster` names the machines that compute, if not this."""

    def __init__(
        self, folder: Path | None = None, limit: int = 0, cluster: str | None = None
    ) -> None:
        self._folder, self._limit, self._cluster = folder, limit, cluster
        self._warned = False
        self.guard: Callable[[], None] = lambda: None
        """Called before a value is kept. It raises if the value's key may be out of date."""

    @cached_property
    def _store(self) -> Any:
        from diskcache import Cache

        assert self._folder
        self._folder.mkdir(0o700, parents=True, exist_ok=True)  # It holds corpus text.
        return Cache(self._folder, timeout=10, size_limit=self._limit, cull_limit=0)

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Damage and a full disk surface in many ways.
            if type(error) is sqlite3.DatabaseError and self._folder:  # Its index is past repair.
                for file in (*self._folder.glob("cache.db*"), *self._folder.glob("??/??/*.val")):
                    with suppress(OSError):
                        file.unlink()
                self.__dict__.pop("_store", None)
            if not self._warned:
                note(f"The memo in {self._folder} failed ({error}). That costs time only.")
            self._warned = True

    def key(self, modules: Iterable[str], sections: Iterable[Settings], *values: Any) -> str:
        """For what the code of `modules` makes of `values`, under the settings in `sections`."""
        if not self._folder:
            return ""
        import numpy as np

        sections = list(sections)
        # Processors round differently, and a home folder may be shared among several.
        processor = np.show_config("dicts")["SIMD Extensions"], may_use_gpu(), self._cluster
        settings = [section.model_dump() for section in sections]
        code = fingerprint(modules, self.parsed)
        return digest(code, sys.version_info[:2], processor, settings, versions(sections), values)

    def get(self, key: str) -> Any:
        """None where there is no such value. An empty key never has one."""
        if self._folder and key:
            with self._tolerating():
                entry = self._store.get(key)
                if entry and entry[:_SEAL] == _seal(key, entry[_SEAL:]):
                    return pickle.loads(entry[_SEAL:])
        return None

    def put(self, entries: Iterable[tuple[str, Any]]) -> None:
        if self._folder and (keyed := [entry for entry in entries if entry[0]]):
            self.guard()
            self._write(keyed)

    def _write(self, entries: Iterable[tuple[str, Any]]) -> None:
        with self._tolerating():
            with self._store.transact():
                for key, value in entries:
                    data = pickle.dumps(value)
                    self._store.set(key, _seal(key, data) + data)
            if self._store.volume() > self._limit:
                self._store.cull()

    def recall(self, key: str, make: Callable[[], T]) -> T:
        if (value := self.get(key)) is None:
            self.put([(key, value := make())])
        return value

    def parsed(self, key: str, make: Callable[[], T]) -> T:
        """As `recall`, for the syntax trees behind fingerprints, which `guard` itself needs."""
        if (value := self.get(key)) is None:
            value = make()
            if self._folder:
                self._write([(key, value)])
        return value
