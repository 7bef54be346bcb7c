"""The detector file: a ZIP archive of a manifest, the fitted models, and any word lists."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from paraphrase.detector import estimators
from paraphrase.detector.manifest import FORMAT, Manifest, Section
from paraphrase.errors import UserError
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import cache_dir, local

MANIFEST = "manifest.json"
CARRIED = "carried:"  # Marks a setting that names a file within the archive.
MAX_CARRIED_BYTES = 32 * 2**20


class Contents(NamedTuple):
    manifest: Manifest
    members: dict[str, Any]
    """Fitted classifiers; for a fine-tuned model, each seed's weights as safetensors bytes."""

    learners: dict[str, Any]


def _rewrite(section: Section, change: Callable[[str], str]) -> None:
    for key, value in section.items():
        if isinstance(value, dict):
            _rewrite(value, change)
        elif isinstance(value, str):
            section[key] = change(value)


def _pin_revisions(manifest: Manifest) -> None:
    """Replace a branch, or no revision, by the commit that the signature records."""
    commits = dict(entry.rpartition("@")[::2] for entry in manifest.signature.values())
    for section in manifest.sections():
        if "revision" in section and section["model"] in commits and not local(section["model"]):
            section["revision"] = commits[section["model"]]


def write_detector(
    path: Path,
    manifest: Manifest,
    members: Mapping[str, Any],
    learners: Mapping[str, Any],
    files: Iterable[str],
) -> None:
    """`files` are the local files and folders that the settings name."""
    manifest = manifest.model_copy(deep=True)
    named = {Path(file) for file in files}
    named.update(local(manifest.finetune["model"]) if manifest.finetune else [])
    entries: dict[str, bytes] = {}

    def carry(value: str) -> str:
        source = next(iter(local(value)), None)
        if source is None or source not in named:
            return value
        if source.is_file() and source.stat().st_size <= MAX_CARRIED_BYTES:
            entry = f"files/{len(entries)}/{source.name}"
            entries[entry] = source.read_bytes()
            return CARRIED + entry
        manifest.outside[str(source.absolute())] = describe_local(source)
        return str(source.absolute())

    _pin_revisions(manifest)
    for section in manifest.sections():
        _rewrite(section, carry)
    entries[MANIFEST] = manifest.model_dump_json(indent=1).encode()
    for name, model in members.items():
        entries[_member(manifest, name)] = model if manifest.finetune else estimators.dumps(model)
    entries |= {f"learners/{name}.skops": estimators.dumps(x) for name, x in learners.items()}

    with zipfile.ZipFile(path, "w") as archive:
        for name, data in entries.items():
            method = zipfile.ZIP_STORED if name.endswith(".safetensors") else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=1)


def _member(manifest: Manifest, name: str) -> str:
    return f"members/{name}.{'safetensors' if manifest.finetune else 'skops'}"


def _unpack(archive: zipfile.ZipFile, value: str) -> str:
    """The loaders read word lists by path, so a carried one is put in the cache."""
    if not value.startswith(CARRIED):
        return value
    entry = value.removeprefix(CARRIED)
    data = archive.read(entry)
    folder = cache_dir() / "detector-files" / hashlib.sha256(data).hexdigest()
    target = folder / Path(PurePosixPath(entry).name).name
    if not target.is_file() or target.read_bytes() != data:
        folder.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
    return str(target)


def _read(archive: zipfile.ZipFile, path: Path) -> Contents:
    values = json.loads(archive.read(MANIFEST))
    if values["format"] > FORMAT:
        raise UserError(
            f"{path} has detector format {values['format']}, which is newer than this version "
            f"of paraphrase reads ({FORMAT}). Upgrade paraphrase."
        )
    manifest = Manifest(**values)
    for source, checksum in manifest.outside.items():
        if not Path(source).exists() or describe_local(Path(source)) != checksum:
            raise UserError(
                f"{path} was trained with the model at {source}, which is missing or has changed. "
                "Put it back, or train the detector again."
            )
    for section in manifest.sections():
        _rewrite(section, lambda value: _unpack(archive, value))
    members = {name: archive.read(_member(manifest, name)) for name in manifest.vote.members}
    if not manifest.finetune:
        members = {name: estimators.loads(data) for name, data in members.items()}
    learners = {
        name: estimators.loads(archive.read(entry))
        for name in manifest.families
        if (entry := f"learners/{name}.skops") in archive.namelist()
    }
    return Contents(manifest, members, learners)


def read_detector(path: Path) -> Contents:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if damaged := archive.testzip():
                    raise ValueError(f"{damaged} fails its checksum")
                return _read(archive, path)
        except UserError:
            raise
        except Exception as error:  # Damage can surface in any of the formats within.
            reason = str(error).partition("\n")[0]
            raise UserError(
                f"{path} is damaged, or is no detector ({reason}). Copy it again, or run "
                "`dvc repro` to write it anew."
            ) from error
