from pathlib import Path

import pytest

from paraphrase.corpus.catalogue import KNOWN


@pytest.fixture
def write(tmp_path):
    """Write text or bytes, exactly as given, to a file in a scratch folder."""

    def write(content, name="pairs.tsv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def corpora():
    folder = Path(__file__).parents[3] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the corpora in ../shared/data")
    return folder


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the user's data or cache, or can download from anywhere but loopback."""
    monkeypatch.delenv("PARAPHRASE_DATA", raising=False)
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))
    for name, corpus in KNOWN.items():
        monkeypatch.setitem(KNOWN, name, corpus._replace(url=corpus.url and f"unserved://{name}"))
    monkeypatch.setattr("paraphrase.resources.download.RETRIES", 0)
