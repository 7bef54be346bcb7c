import hashlib
import json
import os
import re
import runpy
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from paraphrase.resources import hub

COMMIT = "c" * 40


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def serve(handler):
    with HTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAPHRASE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PARAPHRASE_DATA", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def server(monkeypatch):
    """Serves `files` on loopback, and hangs up halfway through the first `cuts` answers."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    state = SimpleNamespace(files={}, cuts=0, requests=0)

    class Handler(Quiet):
        def do_GET(self):
            state.requests += 1
            if self.path not in state.files:
                return self.send_error(404)
            body = state.files[self.path]
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if state.requests <= state.cuts else body)

    with serve(Handler) as state.url:
        yield state


def _listed(path, content):
    """A file as the Hub lists it. Weights are in Xet storage."""
    entry = {"type": "file", "path": path, "size": len(content)}
    entry["oid"] = hashlib.sha1(content).hexdigest()
    if path.endswith((".safetensors", ".bin")):
        oid = hashlib.sha256(content).hexdigest()
        entry["lfs"] = {"oid": oid, "size": len(content), "pointerSize": 130}
        entry["xetHash"] = hashlib.sha3_256(content).hexdigest()
    return entry


@pytest.fixture
def mock_hub(tmp_path, monkeypatch):
    """Hugging Face's real client, with a user's defaults, before a Hub that serves `models`.

    Only the transfer of a Xet file's bytes is stood in for. The client lays out the cache itself.
    """
    from huggingface_hub import constants, file_download

    def restart():
        hub._snapshot.cache_clear()
        state.requests.clear()

    state = SimpleNamespace(models={}, requests=[], restart=restart)

    class Handler(Quiet):
        def do_GET(self):
            state.requests.append(self.path)
            route = r"/(?:api/models/)?(.+?)/(revision|tree|resolve)/\w+/?([^?]*)"
            found = re.match(route, self.path)
            if not found or found[1] not in state.models:
                return self.send_error(404)
            name, kind, file = found.groups()
            files = state.models[name]
            listing = [_listed(*item) for item in files.items()]
            answer = listing if kind == "tree" else {"id": name, "sha": COMMIT}
            body = files[file] if kind == "resolve" else json.dumps(answer).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.send_header("X-Repo-Commit", COMMIT)
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_GET

    def xet_get(incomplete_path, xet_file_data, **_):
        stored = (item for files in state.models.values() for item in files.items())
        by_hash = {_listed(path, content).get("xetHash"): content for path, content in stored}
        incomplete_path.write_bytes(by_hash[xet_file_data.file_hash])

    with serve(Handler) as url:
        for name in [name for name in os.environ if name.startswith(("HF_", "HUGGINGFACE_"))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "huggingface"))
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        # The client read its variables when it was imported.
        for name, value in runpy.run_path(
            constants.__file__, run_name=constants.__name__ + "_anew"
        ).items():
            if name.isupper() and isinstance(value, str | int | None):
                monkeypatch.setattr(constants, name, value)
        monkeypatch.setattr(file_download, "xet_get", xet_get)
        restart()
        yield state
        restart()
