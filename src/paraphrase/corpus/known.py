"""Finding the files of a known corpus, and downloading them where that is allowed."""

import codecs
import hashlib
from collections.abc import Sequence
from pathlib import Path

from paraphrase.corpus import catalogue
from paraphrase.corpus.catalogue import KNOWN
from paraphrase.errors import UserError
from paraphrase.progress import note
from paraphrase.resources.locate import cache_dir, find

SAMPLES = Path(__file__).parent / "samples"


def locate(name: str, folders: Sequence[str]) -> list[Path | None]:
    """Its files, each None if it is not on this machine."""
    corpus = KNOWN[name]
    if corpus.folder == SAMPLES.name:
        return [SAMPLES / file for file in corpus.files]
    places = [""] * (not corpus.common_names) + [f"{corpus.folder}/"]
    return [find([place + file for place in places], folders) for file in corpus.files]


def obtain(name: str, folders: Sequence[str]) -> list[list[Path]]:
    """The files of the training pairs, and those of the test pairs."""
    corpus = KNOWN[name]
    found = dict(zip(corpus.files, locate(name, folders), strict=True))
    if missing := [file for file, path in found.items() if not path]:
        if not corpus.url:
            raise UserError(f"Cannot find {' or '.join(missing)}. {where_to_put(name, folders)}")
        note(f"Downloading {corpus.title}. {corpus.terms}")
    paths = [path or _download(name, file, folders) for file, path in found.items()]
    if name == "msrp":
        _verify_msrp(paths, folders)
    return [paths[: len(paths) // 2], paths[len(paths) // 2 :]]


def where_to_put(name: str, folders: Sequence[str]) -> str:
    corpus = KNOWN[name]
    if corpus.folder == SAMPLES.name:
        return "The sample is part of the package, so install the package again."
    source = (
        f"The files are at {corpus.url}/<file>."
        if corpus.url
        else "DPIL is never downloaded: ask its organisers for it at nlp.amrita.edu/dpil_cen."
    )
    folder = (Path(folders[0]) if folders else cache_dir()) / corpus.folder
    *first, last = corpus.files
    held = f"{corpus.folder}/" if corpus.common_names else "them"
    return (
        f"Put {', '.join(first)} and {last} in {folder}, or set PARAPHRASE_DATA to the folder "
        f"that holds {held}. {source}"
    )


def published_sha256(path: Path) -> str:
    """The file's SHA-256 in the form MSRP is published in: a byte-order mark, and LF line ends."""
    try:
        lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n").splitlines()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    return hashlib.sha256(codecs.BOM_UTF8 + b"\n".join(lines) + b"\n").hexdigest()


def _download(name: str, file: str, folders: Sequence[str]) -> Path:
    from paraphrase.resources.download import download

    corpus = KNOWN[name]
    target = cache_dir() / corpus.folder / file
    try:
        return download(f"{corpus.url}/{file}", target, corpus.files[file])
    except UserError as error:
        raise UserError(f"Cannot find {file}. {error}\n{where_to_put(name, folders)}") from None


def _verify_msrp(paths: Sequence[Path], folders: Sequence[str]) -> None:
    sums = tuple(map(published_sha256, paths))
    variants = tuple(KNOWN["msrp"].files.values()), catalogue.GLUE_SHA256
    if sums in variants:
        return
    problem = (
        f"{paths[0]} and {paths[1]} are different variants of MSRP: one is Microsoft's text and "
        "the other is GLUE's tokenised text."
    )
    for path, actual, *valid in zip(paths, sums, *variants, strict=True):
        if actual not in valid:
            problem = f"{path} is corrupt or edited: its checksum is not MSRP's. Delete it."
    raise UserError(f"{problem} {where_to_put('msrp', folders)}")
