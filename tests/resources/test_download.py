import hashlib

import pytest

from paraphrase.errors import UserError
from paraphrase.resources.download import download
from paraphrase.resources.locate import find

BODY = b"some bytes " * 1000
SHA256 = hashlib.sha256(BODY).hexdigest()


def test_a_cut_download_is_retried_and_then_reused(server, tmp_path, capsys):
    server.files["/f"], server.cuts = BODY, 2
    for _ in range(2):
        assert download(f"{server.url}/f", tmp_path / "a" / "f", SHA256).read_bytes() == BODY
    assert server.requests == 3
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("files", "cuts", "sha256", "message"),
    [
        ({}, 0, SHA256, "404"),
        ({"/f": BODY}, 9, None, "Check the connection"),
        ({"/f": b"other"}, 0, SHA256, "expected checksum"),
    ],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, files, cuts, sha256, message):
    server.files, server.cuts = files, cuts
    with pytest.raises(UserError, match=message):
        download(f"{server.url}/f", tmp_path / "f", sha256)
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_copy_is_replaced(server, tmp_path):
    server.files["/f"] = BODY
    (tmp_path / "f").write_bytes(BODY[:10])
    assert download(f"{server.url}/f", tmp_path / "f", SHA256).read_bytes() == BODY


def test_search_order(cache, tmp_path, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_DATA", str(tmp_path / "chosen"))
    folders = [str(tmp_path / "first"), str(tmp_path / "second")]
    assert find(["x", "y"], folders) is None
    for root in (cache, tmp_path / "second", tmp_path / "first", tmp_path / "chosen"):
        root.mkdir()
        (root / "y").touch()
        assert find(["x", "y"], folders) == root / "y"
