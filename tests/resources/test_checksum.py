import hashlib
import os

import pytest

from paraphrase.resources import checksum


@pytest.fixture
def file(cache, tmp_path, monkeypatch):
    monkeypatch.setattr(checksum, "LARGE", 1)
    (tmp_path / "weights").write_bytes(b"old")
    return tmp_path / "weights"


def test_a_large_file_is_read_once_until_it_changes(file, cache, monkeypatch):
    monkeypatch.setattr(checksum, "SETTLED_SECONDS", -1)
    described, stat = checksum.describe_local(file), file.stat()
    with monkeypatch.context() as patch:
        patch.delattr(hashlib, "file_digest")
        assert checksum.describe_local(file) == described
    (record,) = (cache / "checksums").iterdir()
    os.truncate(record, 10)
    assert checksum.describe_local(file) == described

    while file.stat().st_ctime_ns == stat.st_ctime_ns:  # As `cp -p` would.
        file.write_bytes(b"new")
        os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert checksum.sha256(file) == hashlib.sha256(b"new").hexdigest()


def test_a_file_that_was_just_written_is_not_remembered(file, cache, monkeypatch):
    monkeypatch.setattr(checksum, "SETTLED_SECONDS", 3600)
    checksum.sha256(file)
    assert not cache.exists()


def test_an_unusable_cache_does_not_matter(file, cache, monkeypatch):
    monkeypatch.setattr(checksum, "SETTLED_SECONDS", -1)
    cache.touch()
    assert checksum.sha256(file) == hashlib.sha256(b"old").hexdigest()
