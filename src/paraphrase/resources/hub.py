"""Hugging Face models, by name at a pinned revision."""

import hashlib
from functools import cache
from pathlib import Path

from paraphrase.errors import UserError
from paraphrase.resources.checksum import describe_local, sha256
from paraphrase.resources.locate import local

PINNED = {
    "sentence-transformers/distiluse-base-multilingual-cased-v2": (
        "bfe45d0732ca50787611c0fe107ba278c7f3f889"
    ),
    "cross-encoder/nli-deberta-v3-small": "fa2804872c3b4bd748f38c0185cc85775361e735",
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
}
# No pattern matches Python files, so a repository's own code never reaches the disk.
NEEDED = ["*.json", "*.txt", "*.safetensors"]
OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]


def snapshot(name: str, revision: str | None) -> Path:
    """The model's folder. The network is used only for what the Hugging Face cache lacks."""
    for folder in local(name):
        if not folder.is_dir():
            raise UserError(f"The model '{name}' is a file. Give the folder that holds the model.")
        return folder
    return _snapshot(name, revision or PINNED.get(name))


def describe(name: str, revision: str | None) -> str:
    for folder in local(name):
        return describe_local(folder)
    pinned = PINNED.get(name)
    commit = pinned if pinned and revision in (None, pinned) else snapshot(name, revision).name
    return f"{name}@{commit}"


@cache
def _snapshot(name: str, revision: str | None) -> Path:
    folder = _files(name, revision, NEEDED)
    # Older repositories have only pickled weights, or only a SentencePiece vocabulary.
    older = [] if any(folder.glob("*.safetensors")) else ["*pytorch_model*.bin"]
    older += [] if (folder / "tokenizer.json").exists() else ["*.model"]
    if older:
        _files(name, folder.name, NEEDED + older)
    for path in sorted(folder.rglob("*")):
        if path.is_symlink() and not _intact(path.resolve()):
            raise UserError(
                f"The file {path.name} of the model '{name}' is damaged. Delete "
                f"{folder.parents[1]} and run again to fetch it anew."
            )
    return folder


def _files(name: str, revision: str | None, patterns: list[str]) -> Path:
    from huggingface_hub import get_cached_repo_tree, snapshot_download

    wanted = {"revision": revision, "allow_patterns": patterns, "ignore_patterns": OTHER_RUNTIMES}
    try:
        get_cached_repo_tree(name, revision=revision)  # Without it, a part passes for the whole.
        return Path(snapshot_download(name, local_files_only=True, **wanted))
    except Exception:  # The client's errors for a cache miss share no narrower class.
        pass
    try:
        return Path(snapshot_download(name, **wanted))
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise UserError(
            f"The model '{name}' is no local folder, and its revision {revision or 'main'} could "
            f"not be fetched from Hugging Face: {reason} Check the name, the revision and the "
            "connection, or give a folder that holds the model."
        ) from error


def _intact(blob: Path) -> bool:
    """The cache names a large file by its SHA-256, and a small one by its git object id."""
    if not blob.is_file():
        return False
    if len(blob.name) == 40:
        content = blob.read_bytes()
        return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest() == blob.name
    return len(blob.name) != 64 or sha256(blob) == blob.name
