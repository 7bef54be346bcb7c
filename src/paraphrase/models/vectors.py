"""Word vectors, converted once to a table that every worker maps from the same file."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from paraphrase.errors import UserError
from paraphrase.models.spacy_folder import spacy_folder
from paraphrase.models.vector_source import describe_vectors, is_gensim_name, word2vec_file
from paraphrase.progress import note
from paraphrase.resources.store import stored

Table = tuple[dict[str, int], Any]


@dataclass(frozen=True)
class WordVectors:
    rows: dict[str, int]
    table: np.ndarray

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def unit(self, words: Iterable[str]) -> np.ndarray:
        """These known words' vectors, of unit length."""
        vectors = self.table[[self.rows[word] for word in words]].astype(float)
        return vectors / np.sqrt((vectors * vectors).sum(axis=1, keepdims=True))


@cache
def vectors_folder(source: str) -> Path:
    """The converted table, which is made on first use."""

    def convert(folder: Path, scratch: Path) -> None:
        note(f"Preparing the word vectors of {source}. This happens once.")
        rows, table = _read(source, scratch)
        # A vector of zeros has no direction, so its word counts as unknown.
        lengths = np.einsum("ij,ij->i", table, table)
        usable = (np.isfinite(lengths) & (lengths > 0)).tolist()
        known = {word: row for word, row in rows.items() if usable[row]}
        if not known:
            raise _no_vectors(source)
        (folder / "rows.json").write_text(json.dumps(known), encoding="utf-8")
        np.save(folder / "table.npy", table)

    key = hashlib.sha256(describe_vectors(source).encode()).hexdigest()[:12]
    return stored(f"vectors/{Path(source).name}-{key}", convert)


@cache
def load_vectors(source: str) -> WordVectors:
    folder = vectors_folder(source)
    table = np.load(folder / "table.npy", mmap_mode="r")
    return WordVectors(json.loads((folder / "rows.json").read_bytes()), np.asarray(table))


def _read(source: str, scratch: Path) -> Table:
    if file := word2vec_file(source):
        return _from_gensim(
            lambda: _read_word2vec(file),
            f"{file} is not a whole word2vec file",
            "Give one in text or binary format, named *.gz or *.bz2 if it is compressed.",
        )
    if is_gensim_name(source):
        return _download(source, scratch)
    return _read_spacy(source)


def _read_word2vec(file: Path) -> Any:
    from gensim import models, utils

    with utils.open(str(file), "rb") as opened:
        start = opened.read(1 << 16)
    # A tenth of the bytes of raw floats are control characters. Text has next to none.
    binary = len(re.findall(rb"[\x00-\x08\x0e-\x1f]", start)) > len(start) / 100
    return models.KeyedVectors.load_word2vec_format(str(file), binary=binary)


def _download(name: str, scratch: Path) -> Table:
    os.environ["GENSIM_DATA_DIR"] = str(scratch)  # The loaders that gensim fetches read this.
    import gensim.downloader

    gensim.downloader.BASE_DIR = gensim.downloader.base_dir = str(scratch)
    with redirect_stdout(sys.stderr):  # Its progress bar must not mix with results.
        return _from_gensim(
            lambda: gensim.downloader.load(name),
            f"gensim could not download '{name}'",
            "Check the name and the connection, or give a word2vec file.",
        )


def _from_gensim(load: Callable[[], Any], failure: str, advice: str) -> Table:
    try:
        vectors = load()
    except Exception as error:  # gensim raises anything from EOFError to a bare Exception.
        raise UserError(f"{failure} ({error}). {advice}") from error
    return vectors.key_to_index, vectors.vectors


def _read_spacy(model: str) -> Table:
    folder = spacy_folder(model) / "vocab"
    from spacy.vocab import Vocab

    try:
        vocab = Vocab().from_disk(folder, exclude=["lookups"])
    except (OSError, ValueError, EOFError) as error:
        raise UserError(
            f"The vectors of the spaCy model '{model}' are damaged ({error}). Install it again."
        ) from error
    keys = vocab.vectors.key2row
    if not keys:
        raise _no_vectors(model)
    return {
        vocab.strings[k]: row for k, row in keys.items() if k in vocab.strings
    }, vocab.vectors.data


def _no_vectors(source: str) -> UserError:
    return UserError(
        f"'{source}' has no table of word vectors. Set `vectors` to a spaCy model that has one, "
        "such as en_core_web_lg, or to a word2vec file."
    )
