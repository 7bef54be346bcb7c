"""The corpora that have a name: where their files are, and what they must hold."""

import codecs
import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from paraphrase.errors import UserError
from paraphrase.resources.locate import cache_dir, find


class Known(NamedTuple):
    title: str
    folder: str
    files: tuple[str, str]  # Training, test.
    checksum: str  # Of the pairs, whatever their layout: see `identity.checksum`.
    sheet: str | None = None
    test_id: str | None = None


SAMPLES = Path(__file__).parent / "samples"

KNOWN = {
    "msrp": Known(
        "Microsoft Research Paraphrase Corpus",
        "msrp",
        ("msr_paraphrase_train.txt", "msr_paraphrase_test.txt"),
        "4575700ffa659cba2b8b3b6be011be301f656d9b40d0c8228ca09ea6c516d970",
    ),
    # The workbook, the only source of DPIL's test labels, has no ids. The unlabelled test XML
    # numbers the same pairs in the same order, so `test_id` gives its ids without reading it.
    "dpil-task1": Known(
        "DPIL Hindi, Task 1",
        "dpil",
        ("dpil-Hindi-train-Task1.xml", "TestHindi.xls"),
        "070d7b41f8e54a7305172acbf8e477bc17300da38ac1e2465f6f02f05a6fc2d7",
        sheet="Task1",
        test_id="T1.TEST_HIN{:04}",
    ),
    "dpil-task2": Known(
        "DPIL Hindi, Task 2",
        "dpil",
        ("dpil-Hindi-train-Task2.xml", "TestHindi.xls"),
        "b6597b01fb390e7b947afff3f4921f86163809b9f96231bb48b078dd075f75b3",
        sheet="Task2",
        test_id="T2.TEST_HIN{:04}",
    ),
    "sample": Known(
        "English sample (model-written and model-labelled)",
        "samples",
        ("english-train.tsv", "english-test.tsv"),
        "b1fe823ed1789739c51f095154fee7aad9b411bfb4a099199066aedbab1a4a1d",
    ),
    "sample-hindi": Known(
        "Hindi sample (model-written and model-labelled)",
        "samples",
        ("hindi-train.tsv", "hindi-test.tsv"),
        "b717b0841af9cd99e7a56ee9bbdddb2eb157899385e6d67fff4d3d8f828d13d8",
    ),
}

MSRP_URL = (
    "https://raw.githubusercontent.com/wasiahmad/paraphrase_identification/"
    "88b208d0d094ab945d2401d9393531be1fec0076/dataset/msr-paraphrase-corpus"
)
MSRP_SHA256 = (
    "61a88818ec384d8465297dda1883b469f1b22d442ab90183d13e06233b180591",
    "0360d0d3427a0ae14882e2b3a799df0fab6cb5203d5e8ee481949283da62acb6",
)
# GLUE and SentEval serve files of the same names with spaces around punctuation.
GLUE_SHA256 = (
    "60a9b09084528f0673eedee2b69cb941920f0b8cd0eeccefc464a98768457f89",
    "a04e271090879aaba6423d65b94950c089298587d9c084bf9cd7439bd785f784",
)
GLUE_TITLE = "Microsoft Research Paraphrase Corpus, GLUE's tokenised variant"


def locate(name: str, folders: Sequence[str]) -> list[Path | None]:
    """The training and the test file, each None if it is not on this machine."""
    corpus = KNOWN[name]
    if corpus.folder == SAMPLES.name:
        return [SAMPLES / file for file in corpus.files]
    return [find([file, f"{corpus.folder}/{file}"], folders) for file in corpus.files]


def obtain(name: str, folders: Sequence[str]) -> list[Path]:
    """The training and the test file. Only MSRP may be downloaded."""
    found = locate(name, folders)
    if name == "msrp":
        paths = [path or _download_msrp(part, folders) for part, path in enumerate(found)]
        _verify_msrp(paths, folders)
        return paths
    missing = [file for file, path in zip(KNOWN[name].files, found, strict=True) if not path]
    if missing:
        raise UserError(f"Cannot find {' or '.join(missing)}. {where_to_put(name, folders)}")
    return [path for path in found if path]


def where_to_put(name: str, folders: Sequence[str]) -> str:
    corpus = KNOWN[name]
    if corpus.folder == SAMPLES.name:
        return "The sample is part of the package, so install the package again."
    source = (
        f"The files are at {MSRP_URL}/<file>."
        if name == "msrp"
        else "DPIL is never downloaded: ask its organisers for it at nlp.amrita.edu/dpil_cen."
    )
    folder = (Path(folders[0]) if folders else cache_dir()) / corpus.folder
    return (
        f"Put {' and '.join(corpus.files)} in {folder}, or set PARAPHRASE_DATA to the folder "
        f"that holds them. {source}"
    )


def published_sha256(path: Path) -> str:
    """The file's SHA-256 in the form MSRP is published in: a byte-order mark, and LF line ends."""
    try:
        lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n").splitlines()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    return hashlib.sha256(codecs.BOM_UTF8 + b"\n".join(lines) + b"\n").hexdigest()


def _download_msrp(part: int, folders: Sequence[str]) -> Path:
    from paraphrase.resources.download import download

    file = KNOWN["msrp"].files[part]
    try:
        return download(f"{MSRP_URL}/{file}", cache_dir() / "msrp" / file, MSRP_SHA256[part])
    except UserError as error:
        raise UserError(f"Cannot find {file}. {error}\n{where_to_put('msrp', folders)}") from None


def _verify_msrp(paths: Sequence[Path], folders: Sequence[str]) -> None:
    sums = tuple(map(published_sha256, paths))
    if sums in (MSRP_SHA256, GLUE_SHA256):
        return
    problem = (
        f"{paths[0]} and {paths[1]} are different variants of MSRP: one is Microsoft's text and "
        "the other is GLUE's tokenised text."
    )
    for path, actual, *valid in zip(paths, sums, MSRP_SHA256, GLUE_SHA256, strict=True):
        if actual not in valid:
            problem = f"{path} is corrupt or edited: its checksum is not MSRP's. Delete it."
    raise UserError(f"{problem} {where_to_put('msrp', folders)}")
