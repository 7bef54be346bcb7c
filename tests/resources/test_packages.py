import hashlib
import io
import os
import stat
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from paraphrase.errors import UserError
from paraphrase.resources.checksum import manifest
from paraphrase.resources.packages import Package
from paraphrase.resources.store import stored

# Unpacks as conda does: group-writable, hard-linked, and among much else.
MICROMAMBA = """#!/bin/sh
PATH=/usr/bin:/bin
corpora="$CONDA_PKGS_DIRS/data-1/lib/corpora"
mkdir -p "$corpora/words" "$corpora/other"
printf conda > "$corpora/words/index"
chmod 664 "$corpora/words/index"
ln "$corpora/words/index" "$corpora/other/index"
"""
posix = pytest.mark.skipif(os.name != "posix", reason="the stand-in is a shell script")


@pytest.fixture
def package(server, cache, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("words/index", "publisher")
        opened.writestr("other/large", "not needed")
    server.files["/words.zip"] = archive.getvalue()
    archives = {f"{server.url}/words.zip": hashlib.sha256(archive.getvalue()).hexdigest()}
    return Package("words-1", "data=1", archives, keep=("words/*",))


def put_micromamba(folder, script):
    (folder / "micromamba").write_text(script)
    (folder / "micromamba").chmod(0o700)


def test_without_micromamba_the_publisher_is_asked_once(package, server):
    assert (package.folder() / "index").read_text() == "publisher"
    assert list(manifest(package.folder())) == ["index"]
    assert server.requests == 1


@posix
def test_conda_files_become_private_and_the_rest_goes(package, server, cache, tmp_path):
    put_micromamba(tmp_path, MICROMAMBA)
    file = package.folder() / "index"
    assert (file.read_text(), server.requests) == ("conda", 0)
    assert (file.stat().st_nlink, stat.S_IMODE(file.stat().st_mode)) == (1, 0o600)
    assert list(cache.rglob("index")) == [file]


@posix
def test_a_failing_micromamba_gives_way_to_the_publisher(package, tmp_path, capsys):
    put_micromamba(tmp_path, MICROMAMBA + "echo no such package; exit 1")
    assert (package.folder() / "index").read_text() == "publisher"
    assert "no such package" in capsys.readouterr().err


@pytest.mark.parametrize("damage", [lambda f: f.write_text("publishex"), lambda f: f.unlink()])
def test_damage_names_the_folder_to_delete(package, damage):
    damage(package.folder() / "index")
    with pytest.raises(UserError, match=r"words-1 are damaged.*Delete"):
        package.folder()


def test_a_failed_or_killed_build_leaves_nothing_that_looks_whole(cache):
    def interrupted(folder, scratch):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stored("thing", interrupted)
    assert not list(cache.rglob("half"))

    (cache / ".thing.partial" / "content" / "half").mkdir(parents=True)
    assert list(manifest(stored("thing", lambda folder, _: (folder / "all").touch()))) == ["all"]
    assert not list(cache.rglob("half"))


def test_two_fetches_at_once_build_once(cache):
    builds = []

    def build(folder, scratch):
        builds.append(folder)
        time.sleep(0.1)

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(stored, ["thing"] * 2, [build] * 2)) == {cache / "thing"}
    assert len(builds) == 1


def test_an_unusable_cache_names_the_variable(cache):
    cache.touch()
    with pytest.raises(UserError, match="PARAPHRASE_CACHE"):
        stored("thing", lambda folder, scratch: None)
