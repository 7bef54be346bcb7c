import hashlib
import json
import shutil

import pytest

from paraphrase.errors import UserError
from paraphrase.resources import hub
from paraphrase.resources.contamination import refuse_contaminated

COMMIT = "c" * 40


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """A model in a Hugging Face cache of its own, and a list of attempts to go online."""
    import huggingface_hub

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    real, online = huggingface_hub.snapshot_download, []

    def offline(name, local_files_only=False, **options):
        if not local_files_only:
            online.append(options["revision"])
            raise ConnectionError("no route")
        return real(name, local_files_only=True, **options)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", offline)
    root = tmp_path / "models--lab--model"
    folder = root / "snapshots" / COMMIT
    for path in (folder, root / "blobs", root / "trees", root / "refs"):
        path.mkdir(parents=True)
    for name, content, blob in [
        ("model.safetensors", b"weights", hashlib.sha256(b"weights").hexdigest()),
        ("tokenizer.json", b"{}", "9e26dfeeb6e641a33dae4961196235bdb965b21b"),  # git hash-object
    ]:
        (root / "blobs" / blob).write_bytes(content)
        (folder / name).symlink_to(root / "blobs" / blob)
    listed = ["model.safetensors", "tokenizer.json", "code.py", "onnx/a.json", "pytorch_model.bin"]
    tree = {"format_version": 1, "files": {n: {"size": 1, "blob_id": COMMIT} for n in listed}}
    (root / "trees" / f"{COMMIT}.json").write_text(json.dumps(tree))
    (root / "refs" / "main").write_text(COMMIT)
    hub._snapshot.cache_clear()
    yield folder, online
    hub._snapshot.cache_clear()


def test_a_whole_cached_model_needs_no_network(cached):
    folder, online = cached
    assert hub.snapshot("lab/model", COMMIT) == folder
    assert hub.describe("lab/model", None) == f"lab/model@{COMMIT}"
    assert online == []


def test_a_partly_cached_model_is_not_taken_for_whole(cached):
    (cached[0] / "tokenizer.json").unlink()
    with pytest.raises(UserError, match=r"no route.*Check the name"):
        hub.snapshot("lab/model", COMMIT)


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json"])
def test_a_damaged_file_names_the_folder_to_delete(cached, name):
    (cached[0] / name).write_bytes(b"[]")
    with pytest.raises(UserError, match=r"damaged. Delete \S+models--lab--model "):
        hub.snapshot("lab/model", COMMIT)


@pytest.mark.parametrize("name", hub.PINNED)
def test_defaults_are_pinned_and_not_contaminated(cached, name):
    refuse_contaminated(name)
    assert hub.describe(name, None) == f"{name}@{hub.PINNED[name]}"
    with pytest.raises(UserError):
        hub.snapshot(name, None)
    assert cached[1] == [hub.PINNED[name]]


def test_a_folder_is_described_by_content_not_place(tmp_path):
    here, there = tmp_path / "mrpc" / "model", tmp_path / "elsewhere" / "model"
    here.mkdir(parents=True)
    (here / "config.json").write_text("{}")
    shutil.copytree(here, there)
    refuse_contaminated(str(here))
    assert hub.snapshot(str(here), None) == here
    assert hub.describe(str(here), None) == hub.describe(str(there), None)
    (there / "config.json").write_text("[]")
    assert hub.describe(str(here), None) != hub.describe(str(there), None)


@pytest.mark.parametrize(
    "name",
    [
        "cross-encoder/stsb-roberta-base",
        "sentence-transformers/bert-base-nli-stsb-mean-tokens",
        "textattack/bert-base-uncased-MRPC",
        "lab/bert_sts_b",
        "lab/roberta-glue",
        "google/flan-t5-small",
        "sentence-transformers/gtr-t5-base",
        "sileod/deberta-v3-base-tasksource-nli",
    ],
)
def test_contaminated_names_are_refused(name):
    with pytest.raises(UserError, match="cannot be scored on MSRP"):
        refuse_contaminated(name)


@pytest.mark.parametrize("name", ["lab/bert512", "lab/flanders-posts", "FacebookAI/roberta-base"])
def test_lookalike_names_pass(name):
    refuse_contaminated(name)
