import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from paraphrase.errors import UserError
from paraphrase.reporting.files import MANIFEST, publish

USERS = ["notes.md", "tables/mine.csv", "figures/mine.png", "predictions/new/a.csv", "study/x.md"]


def report(*names, text="1"):
    metrics = json.dumps({name: {"cv_accuracy": text} for name in names})
    files = {f"predictions/{name}.csv": f"{name}\n{text}\n" for name in names}
    files |= {"README.md": f"{names}\n{text}\n", "metrics.json": metrics}
    return {name: content.encode() for name, content in files.items()}


class Folder:
    def __init__(self, root):
        self.path, self.history = root / "reports", root / "history"

    def publish(self, files):
        publish(files, self.path, self.history)
        return self.read()

    def read(self):
        paths = (p for p in self.path.rglob("*") if p.is_file() and p.name != MANIFEST)
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in paths}

    def put(self, files):
        for name, content in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)
        return files


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def test_only_our_stale_files_go(folder):
    folder.publish(report("a", "b"))
    folder.history.unlink()  # As in a fresh clone.
    users = folder.put(dict.fromkeys(USERS, b"mine"))
    assert folder.publish(report("a", "c", text="2")) == report("a", "c", text="2") | users
    assert len((folder.path / MANIFEST).read_text().splitlines()) == 4


def test_the_folders_exist_and_unchanged_files_are_not_written(folder):
    folder.publish(report("a"))
    assert {"tables", "figures", "predictions"} <= {path.name for path in folder.path.iterdir()}
    files = [folder.history, *filter(Path.is_file, folder.path.rglob("*"))]
    for path in files:
        os.utime(path, (1e9, 1e9))
    folder.publish(report("a"))
    assert [path.name for path in files if path.stat().st_mtime != 1e9] == []


@pytest.mark.parametrize("name", ["predictions/b.csv", "predictions/b.csv/inside.txt"])
def test_a_users_file_at_our_name_stops_the_run_before_any_change(folder, name):
    folder.publish(report("a"))
    folder.put({name: b"mine"})
    before = folder.read(), (folder.path / MANIFEST).read_bytes()
    with pytest.raises(UserError, match=r"did not write: predictions/b\.csv in"):
        folder.publish(report("b"))
    assert (folder.read(), (folder.path / MANIFEST).read_bytes()) == before


@pytest.mark.parametrize("name", ["README.md", "metrics.json", "tables"])
@pytest.mark.parametrize("content", [b"[1]", b'{"loss": 1}'])
def test_a_folder_that_holds_no_report_is_the_users(folder, name, content):
    users = folder.put({name: content})
    with pytest.raises(UserError, match=name):
        folder.publish(report("a"))
    assert folder.read() == users


def test_no_edit_is_lost(folder, capsys):
    folder.publish(report("a", "b"))
    folder.put({"README.md": b"first edit", "predictions/b.csv": b"edited"})
    folder.publish(report("a"))
    folder.put({"README.md": b"second edit"})
    found = folder.publish(report("a"))
    kept = {name: found.pop(name) for name in list(found) if name.startswith("edited/")}
    assert found == report("a") | {"predictions/b.csv": b"edited"}
    assert sorted(kept.values()) == [b"first edit", b"second edit"]
    messages = capsys.readouterr().err
    assert all(str(Path(name)) in messages for name in [*kept, "predictions/b.csv"])


def test_line_ends_that_git_converted_are_no_edit(folder):
    for name in [*folder.publish(report("a", "b")), MANIFEST]:
        folder.put({name: (folder.path / name).read_bytes().replace(b"\n", b"\r\n")})
    folder.history.unlink()
    assert folder.publish(report("a", text="2")) == report("a", text="2")


@pytest.mark.parametrize("with_manifest", [True, False])
def test_git_restores_an_older_report_and_leaves_our_newer_files(folder, with_manifest):
    committed = folder.publish(report("a"))
    committed |= {MANIFEST: (folder.path / MANIFEST).read_bytes()} if with_manifest else {}
    folder.publish(report("a", "b", "c", text="2"))
    folder.put(committed)
    assert folder.publish(report("a", "b", text="3")) == report("a", "b", text="3")


def test_a_report_without_a_manifest(folder):
    readme = b"([CSV](tables/matrix_b.csv), [LaTeX](tables/matrix_b.tex)) ([PDF](figures/old.pdf))"
    old = ["tables/matrix_b.csv", "tables/matrix_b.tex", "figures/old.png", "figures/old.pdf"]
    folder.put(report("a", "b") | dict.fromkeys(old, b"ours") | {"README.md": readme})
    users = folder.put(dict.fromkeys([*USERS, "predictions/mine.csv"], b"mine"))
    assert folder.publish(report("a", text="2")) == report("a", text="2") | users


def test_a_manifest_names_nothing_outside_our_folders(folder):
    folder.publish(report("a"))
    checksum = (folder.path / MANIFEST).read_text().split()[0]
    names = ["../README.md", "study/README.md", "tables/../study/README.md"]
    folder.put(dict.fromkeys(names, report("a")["README.md"]))
    folder.put({MANIFEST: "".join(f"{checksum} {name}\n" for name in names).encode()})
    folder.publish(report("a"))
    assert all((folder.path / name).exists() for name in names)


@pytest.mark.parametrize("start", ["empty", "manifest", "no manifest"])
def test_a_run_that_is_killed_at_any_write_leaves_nothing_in_the_way(folder, monkeypatch, start):
    write_bytes = Path.write_bytes

    def dying(path, content):
        last = next(writes) == limit
        write_bytes(path, content[: 3 if last else None])
        if last:
            raise KeyboardInterrupt

    for limit in count():
        shutil.rmtree(folder.path, ignore_errors=True)
        if start != "empty":
            (folder.publish if start == "manifest" else folder.put)(report("a", "b"))
        writes = count()
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Path, "write_bytes", dying)
            folder.history.unlink(missing_ok=True)
            folder.publish(report("c", "d", text="2"))
            break  # It has been killed at each of its writes.
        folder.history.unlink(missing_ok=True)
        assert folder.publish(report("c", text="3")) == report("c", text="3"), limit
    assert limit >= 6  # The history, the manifest and four files.
