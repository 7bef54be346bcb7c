"""Hugging Face models, by name at a pinned revision."""

import re
from fnmatch import fnmatch
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from paraphrase.errors import UserError
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import local

DISTILUSE = "sentence-transformers/distiluse-base-multilingual-cased-v2"
PINNED = {
    DISTILUSE: "bfe45d0732ca50787611c0fe107ba278c7f3f889",
    "cross-encoder/nli-deberta-v3-small": "fa2804872c3b4bd748f38c0185cc85775361e735",
    "cross-encoder/nli-deberta-v3-base": "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    "cross-encoder/nli-deberta-v3-large": "bab4bc7178836f731dcfd18c06ca9def0a137712",
    "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli": "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
}
# No pattern matches Python files, so a repository's own code never reaches the disk.
NEEDED = ["*.json", "*.txt", "*.safetensors", "*.codes", "*.jinja"]
# Pickled weights and SentencePiece vocabularies, each needed where its folder lacks the newer form.
OLDER = {"*pytorch_model*.bin": "model*.safetensors", "*.model": "tokenizer.json"}
OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]


def snapshot(name: str, revision: str | None, owner: str = "cross-encoder") -> Path:
    """The model's folder. The network is used only for what the Hugging Face cache lacks.

    A name without an owner is looked for under `owner` first, as sentence-transformers does.
    """
    for folder in local(name):
        if not folder.is_dir():
            raise UserError(f"The model '{name}' is a file. Give the folder that holds the model.")
        return folder
    return _snapshot(name, revision, owner)


def describe(name: str, revision: str | None, owner: str = "cross-encoder") -> str:
    """The name and commit. Where the commit is pinned, that takes neither client nor network."""
    for folder in local(name):
        return describe_local(folder)
    commit = revision or PINNED.get(name if "/" in name else f"{owner}/{name}", "")
    if not re.fullmatch("[0-9a-f]{40}", commit):
        commit = _snapshot(name, revision, owner).name
    return f"{name}@{commit}"


@cache
def _snapshot(name: str, revision: str | None, owner: str) -> Path:
    repositories = [name] if "/" in name else [f"{owner}/{name}", name]
    for offline, repository in product((True, False), repositories):
        try:
            folder, sizes = _fetch(repository, revision or PINNED.get(repository), offline)
            break
        except Exception as error:  # The client's errors share no narrower class.
            reason = str(error).strip().partition("\n")[0]
    else:
        raise UserError(
            f"The model '{name}' is no local folder, and could not be fetched from Hugging Face: "
            f"{reason} Check the name, the revision and the connection, or give a folder that "
            "holds the model."
        )
    if damaged := [file for file, size in sizes.items() if (folder / file).stat().st_size != size]:
        raise UserError(
            f"The download of the model '{name}' is damaged. Fetch it anew with `hf download "
            f"{repository} {' '.join(damaged)} --revision {folder.name} --force-download`."
        )
    return folder


def _fetch(repository: str, revision: str | None, offline: bool) -> tuple[Path, dict[str, int]]:
    """The folder, and the size that the client's listing gives for each file that is needed."""
    from huggingface_hub import get_cached_repo_tree, snapshot_download
    from huggingface_hub.errors import CachedRepoTreeNotFoundError
    from huggingface_hub.utils import filter_repo_objects

    wanted: dict[str, Any] = {"allow_patterns": NEEDED, "ignore_patterns": OTHER_RUNTIMES}
    # The card states the model's languages. A cache that lacks it is whole all the same.
    asked = wanted if offline else wanted | {"allow_patterns": [*NEEDED, "README.md"]}
    folder = Path(
        snapshot_download(repository, revision=revision, local_files_only=offline, **asked)
    )
    try:
        sizes = {f.path: f.size for f in get_cached_repo_tree(repository, revision=folder.name)}
    except CachedRepoTreeNotFoundError:
        if offline:  # Without the listing, a part would pass for the whole.
            raise
        return folder, {}  # Another program filled the cache, and the Hub is out of reach.
    older = [
        file
        for file, (old, new) in product(sizes, OLDER.items())
        if fnmatch(file, old) and not any((folder / file).parent.glob(new))
    ]
    if older:
        wanted["allow_patterns"] = NEEDED + older
        snapshot_download(repository, revision=folder.name, local_files_only=offline, **wanted)
    return folder, {file: sizes[file] for file in filter_repo_objects(sizes, **wanted)}
