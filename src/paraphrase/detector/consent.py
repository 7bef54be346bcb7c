"""What a detector needs from its caller before it opens: code, and types beyond the listed ones.

A detector holds neither code nor a path to any. It names each file with a checksum.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from paraphrase.detector.manifest import Manifest
from paraphrase.errors import UserError
from paraphrase.learning import saving
from paraphrase.resources.checksum import describe_local
from paraphrase.resources.locate import local
from paraphrase.usercode import Code, read_code


class Consent(NamedTuple):
    code: Sequence[str | Path] = ()
    trust: Sequence[str] = ()


def _how(option: str, values: Sequence[str]) -> str:
    flags = " ".join(f"--{option} {value}" for value in values)
    return f"{flags} ({option}={list(values)} in Python, `{option}` under `transfer`)"


def supplied(manifest: Manifest, consent: Consent, path: Path) -> Manifest:
    """The manifest with the caller's code in it. Nothing is run yet."""

    def same(needed: Code) -> Code | None:
        given = (read_code(file, needed.module) for file in consent.code)
        return next((code for code in given if code.checksum == needed.checksum), None)

    missing = list(dict.fromkeys(code.file for code in manifest.all_code() if not same(code)))
    for file in (file for file in consent.code if Path(file).name in missing):
        raise UserError(
            f"{file}, or a module beside it that it imports, has changed since {path} was trained. "
            "Give that version, or run `dvc repro` to train the detector again."
        )
    if missing:
        raise UserError(
            f"{path} needs the code in {' and '.join(missing)}, and opening a detector runs no "
            f"code by itself. If you trust that code, give its path: {_how('code', missing)}."
        )
    for name, checksum in (item for own in manifest.own() for item in own.checksums.items()):
        places = [*local(name), *(Path(file).parent / name for file in consent.code)]
        found = next((place for place in places if place.exists()), None)
        if not found or describe_local(found) != checksum:
            raise UserError(
                f"{path} was trained with the data in {name}, which is missing or has changed. "
                "Put it back, or run `dvc repro` to train the detector again."
            )
    return manifest.with_code(lambda needed: same(needed) or needed)


def trusted(
    models: Sequence[bytes], code: Sequence[Code], consent: Consent, path: Path
) -> list[str]:
    """The unlisted types in these models. Those that the supplied code defines need no word."""
    types = sorted({name for model in models for name in saving.unlisted_types(model)})
    own = {module for each in code for module in each.sources}
    if refused := [t for t in types if t not in consent.trust and t.rpartition(".")[0] not in own]:
        raise UserError(
            f"{path} holds {', '.join(refused)}. Loading a type runs its code, so one that is not "
            f"on our list is loaded only if you trust it: {_how('trust', refused)}."
        )
    return types
