"""The detector file: a ZIP archive of a manifest, the fitted models, and any word lists."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from paraphrase.detector.consent import Consent, supplied, trusted
from paraphrase.detector.manifest import FORMAT, Manifest, migrated
from paraphrase.errors import UserError
from paraphrase.learning import saving
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import cache_dir, local
from paraphrase.settings import rewritten
from paraphrase.usercode import Code

MANIFEST = "manifest.json"
CARRIED = "carried:"  # Marks a setting that names a file within the archive.
MAX_CARRIED_BYTES = 32 * 2**20


class Contents(NamedTuple):
    manifest: Manifest
    members: dict[str, Any]
    """Fitted classifiers; for a fine-tuned model, each seed's weights as safetensors bytes."""

    learners: dict[str, Any]


def _with_paths(values: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """A manifest's values, with `change` applied to each setting that could name a file."""
    return values | {k: rewritten(values[k], change) for k in ("steps", "families", "finetune")}


def write_detector(
    path: Path, manifest: Manifest, members: Mapping[str, bytes], learners: Mapping[str, bytes]
) -> None:
    """The models come as `saving.dumps` gives them, or as safetensors."""
    manifest = manifest.with_code(Code.without_text)
    sections = [*manifest.features().sections(), *filter(None, [manifest.finetune])]
    named = {file for section in sections for file in section.files()}
    outside: dict[str, str] = {}
    entries: dict[str, bytes] = {}

    @cache
    def carry(value: str) -> str:
        if Path(value).name not in {file.name for file in named}:  # Other text may be any length.
            return value
        source = next(iter(local(value)), None)
        if source is None or source not in named:
            return value
        if source.is_file() and source.stat().st_size <= MAX_CARRIED_BYTES:
            entry = f"files/{len(entries)}/{source.name}"
            entries[entry] = source.read_bytes()
            return CARRIED + entry
        outside[str(source.absolute())] = describe_local(source)
        return str(source.absolute())

    values = _with_paths(manifest.model_dump(mode="json"), carry)
    entries[MANIFEST] = json.dumps(values | {"outside": outside}, indent=1).encode()
    entries |= {_member(manifest, name): model for name, model in members.items()}
    entries |= {f"learners/{name}.skops": learner for name, learner in learners.items()}

    with zipfile.ZipFile(path, "w") as archive:
        for name, data in entries.items():
            method = zipfile.ZIP_STORED if name.endswith(".safetensors") else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method, compresslevel=1)


def write_absence(path: Path, reason: str) -> None:
    """In the place of a detector that can't be saved, since the pipeline must write its file."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo(MANIFEST), json.dumps({"format": FORMAT, "absent": reason})
        )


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


def _read(archive: zipfile.ZipFile, path: Path, consent: Consent) -> Contents:
    values = json.loads(archive.read(MANIFEST))
    if values["format"] > FORMAT:
        raise UserError(
            f"{path} has detector format {values['format']}, which is newer than this version "
            f"of paraphrase reads ({FORMAT}). Upgrade paraphrase."
        )
    if reason := values.get("absent"):
        raise UserError(f"{path} holds no detector. {reason} Train one without it.")
    for source, checksum in values.get("outside", {}).items():
        if not Path(source).exists() or describe_local(Path(source)) != checksum:
            raise UserError(
                f"{path} was trained with the model at {source}, which is missing or has changed. "
                "Put it back, or train the detector again."
            )
    manifest = Manifest(**_with_paths(migrated(values), lambda value: _unpack(archive, value)))
    manifest = supplied(manifest.with_code(Code.without_text), consent, path)
    members: dict[str, Any] = {n: archive.read(_member(manifest, n)) for n in manifest.vote.members}
    learners = {
        name: archive.read(entry)
        for name in manifest.families
        if (entry := f"learners/{name}.skops") in archive.namelist()
    }
    if not manifest.finetune:
        types = trusted([*members.values(), *learners.values()], manifest.all_code(), consent, path)
        for code in manifest.all_code():
            code.load()
        members = {name: saving.loads(data, types) for name, data in members.items()}
        learners = {name: saving.loads(data, types) for name, data in learners.items()}
    return Contents(manifest, members, learners)


def read_detector(path: Path, consent: Consent) -> Contents:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if damaged := archive.testzip():
                    raise ValueError(f"{damaged} fails its checksum")
                return _read(archive, path, consent)
        except UserError:
            raise
        except Exception as error:  # Damage can surface in any of the formats within.
            reason = str(error).partition("\n")[0]
            raise UserError(
                f"{path} is damaged, or is no detector ({reason}). Copy it again, or run "
                "`dvc repro` to write it anew."
            ) from error
